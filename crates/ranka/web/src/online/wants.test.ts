import { expect, test } from "vitest";
import type { GameView } from "../api/generated";
import { gameAfter, online, shiroSays } from "../testing/games";
import { answerText, happeningOf, wantOf } from "./wants";

const after = (moves: string[], rest: Partial<GameView> = {}) => online(gameAfter(moves, rest));
const over = after(["A1"], { phase: "finished" });
const watching = { you: { ...over.you, seats: [] } };

test("a game wants Black's move and Black's answers, and nothing of a spectator", () => {
  expect(wantOf(after([]))).toBe("turn");
  expect(wantOf(after([], watching))).toBeNull();
  expect(wantOf(after(["A1"], { undoAskedBy: "black" }))).toBeNull();
  expect(wantOf(after(["A1", "B2"], { undoAskedBy: "white" }))).toBe("undo");
  expect(wantOf(online(over, { rematchAskedBy: "white" }))).toBe("rematch");
  expect(wantOf(online(over, { rematchAskedBy: "black" }))).toBeNull();
});

test("a beginning, an end and the opponent's message are news once", () => {
  const playing = after(["A1"]);
  const spoken = online({ ...playing, seq: 3 }, { chat: [shiroSays(3, "Hello")] });
  expect(happeningOf(after([], { phase: "waiting" }), playing)).toBe("begun");
  expect(happeningOf(playing, over)).toBe("over");
  expect(happeningOf(playing, spoken)).toBe("message");
  expect([happeningOf(spoken, spoken), happeningOf(over, over)]).toEqual([null, null]);
});

test("a request is said to be declined only when it was", () => {
  const asked = after(["A1"], { undoAskedBy: "black" });
  expect(answerText(asked, after(["A1"]))).toMatch("undo was declined");
  expect(answerText(asked, after([]))).toBeNull();
  const waiting = online(over, { rematchAskedBy: "black" });
  expect(answerText(waiting, over)).toMatch("rematch was declined");
  expect(answerText(waiting, online(over, { rematch: "next" }))).toBeNull();
});
