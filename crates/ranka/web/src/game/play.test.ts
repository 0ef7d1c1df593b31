import { computed } from "@preact/signals";
import { expect, test, vi } from "vitest";
import type { GameView } from "../api/generated";
import { notice } from "../shell/notices";
import { gameAfter, handDrivenClient } from "../testing/games";
import { playBoard } from "./playBoard";
import { openSession } from "./session";

const B2 = 4;

function sitAt(game: GameView, followsMoves = true) {
  const server = handDrivenClient(game);
  const report = vi.fn();
  const session = openSession(server.client, game.id, report);
  const board = playBoard(
    session,
    computed(() => session.view.value ?? game),
    () => followsMoves,
  );
  return { ...server, report, session, board, click: (at: number) => board.pick?.(at, "mouse") };
}

test("our stone shows at once, and the move names the last event seen", () => {
  const { board, click, move } = sitAt(gameAfter(["A1", "C3"], { seq: 7 }));
  click(B2);
  expect(board.state.value.stones[B2]).toBe("black");
  expect(board.state.value.lastMove).toBe(B2);
  expect(move).toHaveBeenCalledWith("g", { number: 3, at: "B2", after: 7 });
});

test("the stone stays between the reply and the view, then gives way to the view", async () => {
  const { board, session, push } = sitAt(gameAfter([]));
  await session.play(B2);
  expect(board.state.value.stones[B2]).toBe("black");
  push(gameAfter([], { seq: 3 }));
  expect(board.state.value.stones[B2]).toBeNull();
});

test("a refused move is taken off, reported, and does not block the next", async () => {
  const { board, session, move, report } = sitAt(gameAfter([]));
  const refusal = new Error("refused");
  move.mockRejectedValueOnce(refusal);
  await session.play(B2);
  expect(board.state.value.stones[B2]).toBeNull();
  expect(report).toHaveBeenCalledWith(refusal);
  await session.play(B2);
  expect(move).toHaveBeenCalledTimes(2);
});

test("a double click sends one command", () => {
  const { session, act } = sitAt(gameAfter(["A1", "C3"]));
  void session.act({ type: "undo" });
  void session.act({ type: "undo" });
  expect(act).toHaveBeenCalledTimes(1);
});

test("an illegal point shows an illegal ghost, says why, and sends nothing", () => {
  const { board, click, move } = sitAt(gameAfter([], { illegal: [{ point: B2, reason: "ko" }] }));
  board.hover?.(0);
  expect(board.state.value.ghost).toEqual({ point: 0, colour: "black", legal: true });
  board.hover?.(B2);
  expect(board.state.value.ghost?.legal).toBe(false);
  click(B2);
  expect(notice.value?.text).toMatch(/^Ko/);
  expect(move).not.toHaveBeenCalled();
});

test("there is no ghost and no move on the opponent's turn", () => {
  const { board, click, move } = sitAt(gameAfter(["A1"]));
  board.hover?.(B2);
  click(B2);
  expect(board.state.value.ghost).toBeNull();
  expect(move).not.toHaveBeenCalled();
});

test("a free handicap stone is placed, not played", () => {
  const { click, act } = sitAt(gameAfter([], { phase: "placing", handicap: 2 }));
  click(B2);
  expect(act).toHaveBeenCalledWith("g", { type: "place", at: "B2" }, 1);
});

test("the view is sent to the opponent's move, and neither to ours nor by an undo", () => {
  const { board, push } = sitAt(gameAfter([]));
  const focusAfter = (moves: string[]) => {
    push(gameAfter(moves));
    return board.state.value.focus;
  };
  expect(focusAfter(["A1"])).toBeNull();
  expect(focusAfter(["A1", "B2"])).toBe(B2);
  expect(focusAfter(["A1", "B2"])).toBe(B2);
  expect(focusAfter(["A1", "B2", "C1", "A3"])).toBe(0);
  expect(focusAfter(["A1", "B2"])).toBeNull();
  expect(sitAt(gameAfter(["A1", "B2"]), false).board.state.value.focus).toBeNull();
});
