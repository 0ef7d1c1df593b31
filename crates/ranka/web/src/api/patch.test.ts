import { expect, test } from "vitest";
import { gameAfter, moveNode, node } from "../testing/games";
import type { Patch } from "./generated";
import { withPatch } from "./patch";

test("kept nodes keep their ids and parents when a variation is promoted", () => {
  const [a, b] = [moveNode(0, "black", "A1"), moveNode(0, "black", "B2")];
  const game = gameAfter([], { nodes: [node(null), a, b, moveNode(2, "white", "pass")] });
  const runs: Patch["runs"] = [
    { type: "kept", from: 0, count: 1 },
    { type: "new", nodes: [{ ...b, id: 2, comment: "Better" }] },
    { type: "kept", from: 1, count: 1 },
    { type: "kept", from: 3, count: 1 },
  ];
  const { nodes, moves } = withPatch(game, { runs, seq: 2, current: 3 } as Patch);
  expect(nodes.map(({ id }) => id)).toEqual([undefined, 2, 1, undefined]);
  expect(nodes.map(({ parent }) => parent)).toEqual([null, 0, 0, 1]);
  expect(moves).toEqual(["B2", "pass"]);
});
