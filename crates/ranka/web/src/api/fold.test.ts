import { expect, test } from "vitest";
import { blackRunning, gameAfter, moveNode, online, shiroSays } from "../testing/games";
import { fold } from "./fold";
import type { Claim, IllegalPoint, Moved } from "./generated";

const [A2, B2, A1, B1] = [3, 4, 6, 7];
const occupied = (...points: number[]) =>
  points.map((point): IllegalPoint => ({ point, reason: "occupied" }));

const claim: Claim = {
  by: "white",
  inMs: 5000,
  result: { text: "W+F", winner: "white", reason: "forfeit", margin: null },
};

const before = online(
  gameAfter(["B1", "A1"], {
    illegal: [{ point: B2, reason: "ko" }, ...occupied(A1, B1)],
    clock: blackRunning(700),
    undoAskedBy: "white",
  }),
  { claim },
);

const capture: Moved = {
  seq: 4,
  at: "A2",
  node: moveNode(2, "black", "A2", { removed: [{ point: A1, colour: "white" }] }),
  toMove: "white",
  thinking: false,
  forbidden: [{ point: A1, reason: "suicide" }],
  clock: { ...blackRunning(2), running: "white" },
  claim: null,
  you: { ...before.you, canAskUndo: true },
};

test("a capture frees its points, and replaces what was forbidden, asked and timed", () => {
  const kept = structuredClone(before);
  expect(fold(before, { type: "moved", moved: capture }, 9000)).toStrictEqual(
    online(
      gameAfter(["B1", "A1", "A2"], {
        nodes: [...before.nodes, capture.node],
        legal: [0, 1, 2, B2, 5, 8],
        illegal: [...occupied(A2), { point: A1, reason: "suicide" }, ...occupied(B1)],
        clock: capture.clock ?? undefined,
        you: capture.you,
      }),
    ),
  );
  expect(before).toEqual(kept);
});

test("a message joins the chat, and the clock and the claim go on from where they were", () => {
  const message = shiroSays(4, "Hello");
  const after = fold(before, { type: "said", seq: 4, message }, 2000);
  expect(after).toMatchObject({
    seq: 4,
    clock: { elapsedMs: 2700 },
    online: { chat: [message], claim: { inMs: 3000 } },
  });
  expect(after?.nodes).toBe(before.nodes);
});

test("a message that may not be read only takes its number", () => {
  const after = fold(before, { type: "said", seq: 4, message: null }, 6000);
  expect(after).toMatchObject({ seq: 4, online: { chat: [], claim: { inMs: 0 } } });
});

test("the chat keeps its last 200 messages", () => {
  const chat = Array.from({ length: 200 }, (_, index) => shiroSays(0, `${index}`));
  const after = fold(
    online(before, { chat }),
    { type: "said", seq: 4, message: shiroSays(4, "new") },
    0,
  );
  expect(after?.online?.chat.map(({ text }) => text)).toEqual([
    ...chat.slice(1).map(({ text }) => text),
    "new",
  ]);
});

test("a beat corrects the clock of its own view, and of no other", () => {
  const elapsed = (seq: number) =>
    fold(before, { type: "beat", seq, elapsedMs: 4000 }, 15_000)?.clock?.elapsedMs;
  expect([elapsed(3), elapsed(2)]).toEqual([4000, 15_700]);
});

test("nothing is folded over a gap, or twice", () => {
  for (const seq of [3, 5]) {
    expect(fold(before, { type: "moved", moved: { ...capture, seq } }, 0)).toBeNull();
    expect(fold(before, { type: "said", seq, message: null }, 0)).toBeNull();
  }
  expect(fold(before, { type: "beat", seq: 4, elapsedMs: null }, 0)).toBeNull();
});
