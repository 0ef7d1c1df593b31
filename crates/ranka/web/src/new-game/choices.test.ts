import { expect, test } from "vitest";
import type { Defaults } from "../api/generated";
import { gameAfter, onModel } from "../testing/games";
import { boardName, FIRST_CHOICES, fitted, rematch, toNewGame } from "./choices";

test.each([
  ["9", "13", "9x13"],
  ["52", "52", "52"],
  ["2", "2", "2"],
  ["1", "9", null],
  ["53", "9", null],
  ["", "9", null],
  ["9.5", "9", null],
])("%s by %s lines is board %s", (width, height, name) => {
  expect(boardName({ ...FIRST_CHOICES, size: "other", width, height })).toBe(name);
});

test("a handicap is fitted to the board", () => {
  const limits: Defaults = {
    komi: 0.5,
    placement: "fixed",
    level: 3,
    maxFixedHandicap: 4,
    maxHandicap: 12,
  };
  const withHandicap = (handicap: number) => fitted({ ...FIRST_CHOICES, handicap }, limits);
  expect(withHandicap(4)).toMatchObject({ handicap: 4, placement: "fixed" });
  expect(withHandicap(20)).toMatchObject({ handicap: 12, placement: "free" });
});

test("komi is sent only when it was typed, and zero counts", () => {
  expect(toNewGame({ ...FIRST_CHOICES, komi: "3" }, "9")).not.toHaveProperty("komi");
  expect(toNewGame({ ...FIRST_CHOICES, komi: "0", ownKomi: true }, "9").komi).toBe(0);
});

test("a challenge carries its clock and terms, and from ranks no handicap of its own", () => {
  const choices = { ...FIRST_CHOICES, opponent: "online", clock: "canadian", handicap: 3 } as const;
  const clock = { type: "canadian", main: 90, period: 300, stones: 20 };
  const game = toNewGame({ ...choices, mainMinutes: "1.5", onlineColour: "white" }, "9");
  expect(game).toMatchObject({ clock, colour: "white", handicap: 3, online: { listed: false } });
  const byRank = toNewGame({ ...choices, byRank: true, komi: "3", ownKomi: true }, "9");
  expect(byRank).toMatchObject({ colour: "random", online: { byRank: true } });
  expect([byRank.handicap, byRank.komi]).toEqual([undefined, undefined]);
  expect(toNewGame({ ...choices, opponent: "engine" }, "9").clock).toBeUndefined();
});

test("playing again keeps the board, level, colour and komi", () => {
  const { players } = gameAfter([]);
  const asWhite = gameAfter([], {
    komi: 0,
    players: { black: players.white, white: players.black },
  });
  expect(rematch(asWhite)).toEqual({
    board: "3",
    rules: "japanese",
    komi: 0,
    handicap: 0,
    goal: "territory",
    opponent: "engine",
    level: 2,
    colour: "white",
  });
  const terms = { goal: "capture", placement: "free", handicap: 2 } as const;
  expect(rematch(gameAfter([], terms))).toMatchObject(terms);
});

test("a rematch names a built-in surface, and carries a model whole", () => {
  const game = onModel(gameAfter([]));
  expect(rematch(game).board).toBe(game.board.surface);
  expect(rematch({ ...game, board: { ...game.board, name: "cube:3" } }).board).toBe("cube:3");
});
