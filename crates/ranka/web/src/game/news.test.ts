import { expect, test } from "vitest";
import { gameAfter } from "../testing/games";
import { newsOf } from "./news";

test("moves that arrive together are each told", () => {
  expect(newsOf(gameAfter([]), gameAfter(["A1", "C3"]))).toEqual([
    "Move 1: Black played A1.",
    "Move 2: White played C3.",
    "Your turn",
  ]);
});

test("sitting down tells the last move only, and a view with no change tells nothing", () => {
  const game = gameAfter(["A1", "C3"]);
  expect(newsOf(null, game)).toEqual(["Move 2: White played C3.", "Your turn"]);
  expect(newsOf(game, { ...game, title: "Renamed" })).toEqual([]);
});

test("an undo that was missed is told before the moves that replaced it", () => {
  expect(newsOf(gameAfter(["A1", "C3"]), gameAfter(["B2"], { thinking: true }))).toEqual([
    "2 moves taken back.",
    "Move 1: Black played B2.",
  ]);
});

test("a pass is told once, with what may be done about it", () => {
  expect(newsOf(gameAfter(["A1"]), gameAfter(["A1", "pass"]))).toEqual([
    "Move 2: White passed.",
    "Your turn. Pass too to end the game, or play on.",
  ]);
});
