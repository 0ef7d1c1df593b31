import { expect, test } from "vitest";
import type { NodeView } from "../api/generated";
import { TreeWalker } from "../game/tree";
import { gameAfter, moveNode, node } from "../testing/games";
import { numbered } from "./markup";
import { carriedOver, openStudy, type Study } from "./study";

// 1 B B1, 2 W A1, then either 3 B A2 capturing and 4 W C3, or 5 B B2 and 6 W A2.
const nodes = [
  node(null),
  moveNode(0, "black", "B1"),
  moveNode(1, "white", "A1"),
  moveNode(2, "black", "A2", { removed: [{ point: 6, colour: "white" }] }),
  moveNode(3, "white", "C3"),
  moveNode(2, "black", "B2"),
  moveNode(5, "white", "A2"),
];
const { board } = gameAfter([]);

const MARKS = { black: "X", white: "O" };
const picture = (study: Study) =>
  study.source.state.value.stones.map((stone) => (stone ? MARKS[stone] : ".")).join("");

test("a capture is undone on the way back, and across to another variation", () => {
  const study = openStudy({ nodes, board });
  study.seek(99);
  expect(picture(study)).toBe("..OX...X.");
  study.goTo(6);
  expect(picture(study)).toBe("...OX.OX.");
  study.step(-99);
  expect(picture(study)).toBe(".........");
});

test("going back and forth keeps to the chosen variation", () => {
  const study = openStudy({ nodes, board }, 2);
  expect(study.variations.value).toEqual([3, 5]);
  study.cycleVariation(-1);
  expect([study.current.value, study.next.value]).toEqual([2, 5]);
  study.goTo(1);
  study.seek(99);
  expect(study.current.value).toBe(6);
});

test("clicking a variation's point follows it", () => {
  const study = openStudy({ nodes, board }, 2);
  study.source.pick?.(4, "mouse");
  expect(study.current.value).toBe(5);
});

test("a remembered place that is not in the tree opens the start", () => {
  expect(openStudy({ nodes, board }, 70).current.value).toBe(0);
});

test("a step deep in a long game reads one node", () => {
  const long = Array.from({ length: 50_000 }, (_, index) => node(index === 0 ? null : index - 1));
  let reads = 0;
  const counted = new Proxy(long, {
    get(target, key): NodeView {
      reads += 1;
      return Reflect.get(target, key);
    },
  });
  const walker = new TreeWalker(counted, 9);
  walker.stonesAt(40_000);
  reads = 0;
  walker.stonesAt(39_999);
  walker.stonesAt(40_000);
  expect(reads).toBe(2);
});

test("our place and our line outlast a renumbering, or fall back to what is left", () => {
  const before = { game: gameAfter([], { nodes }), study: openStudy({ nodes, board }, 6) };
  before.study.step(-1);
  const promoted = [moveNode(2, "black", "B2", { id: 5 }), moveNode(3, "white", "A2", { id: 6 })];
  const after = (rest: NodeView[]) =>
    carriedOver(gameAfter([], { nodes: [...nodes.slice(0, 3), ...rest] }), before);
  expect([after(promoted).current.value, after(promoted).next.value]).toEqual([3, 4]);
  expect(after(nodes.slice(3, 5)).current.value).toBe(2);
});

test("only stones on the board have move numbers", () => {
  const { stones } = openStudy({ nodes, board }, 3).source.state.value;
  expect(numbered(nodes, 3, stones, 10).map(({ text }) => text)).toEqual(["3", "1"]);
  expect(numbered(nodes, 3, stones, 0)).toEqual([]);
});
