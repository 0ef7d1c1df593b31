import { computed } from "@preact/signals";
import { afterEach, expect, test, vi } from "vitest";
import { ClientError } from "../api/errors";
import type { GameView } from "../api/generated";
import { notice } from "../shell/notices";
import { blackRunning, gameAfter, handDrivenClient } from "../testing/games";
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

test("a request to wait goes when the turn comes", () => {
  const you = { ...gameAfter([]).you, seats: ["black" as const] };
  const { click, push } = sitAt(gameAfter(["A1"], { you }));
  click(B2);
  expect(notice.value?.text).toBe("Wait for your turn.");
  push(gameAfter(["A1", "C3"], { you, seq: 9 }));
  expect(notice.value).toBeNull();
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

afterEach(() => void vi.useRealTimers());

test.each(["unreachable", "store-failed", "too-fast"] as const)(
  "a move that meets %s stays on the board, says why, and is sent again unchanged",
  async (code) => {
    vi.useFakeTimers();
    const game = gameAfter([], { clock: blackRunning(1000) });
    const { board, session, move, report, push } = sitAt(game);
    const failure = new ClientError(code, "Not now.");
    move
      .mockRejectedValueOnce(failure)
      .mockRejectedValueOnce(failure)
      .mockResolvedValue({ seq: 3 });
    vi.advanceTimersByTime(2500);
    void session.play(B2);
    await vi.advanceTimersByTimeAsync(1);
    expect(session.heldUp.value).toBe("Not now.");
    // Someone has said something.
    push({ ...game, seq: 2 });
    await vi.advanceTimersByTimeAsync(60_000);
    expect(board.state.value.stones[B2]).toBe("black");
    const request = { number: 1, at: "B2", after: 1, spent: 3500 };
    expect(move.mock.calls).toEqual(new Array(3).fill(["g", request]));
    expect(session.heldUp.value).toBeNull();
    expect(report).not.toHaveBeenCalled();
  },
);

test("a move is no longer sent once a view shows it", async () => {
  vi.useFakeTimers();
  const { session, move, push } = sitAt(gameAfter([]));
  move.mockRejectedValue(new ClientError("unreachable", "No answer."));
  void session.play(B2);
  await vi.advanceTimersByTimeAsync(1);
  push(gameAfter(["B2"]));
  await vi.advanceTimersByTimeAsync(60_000);
  expect(move).toHaveBeenCalledOnce();
  expect([session.pendingMove.value, session.heldUp.value]).toEqual([null, null]);
});

test("neither a corrected clock nor a message draws the board again", () => {
  const game = gameAfter(["A1", "C3"], { clock: blackRunning(0) });
  const { board, session, push } = sitAt(game);
  const drawn = board.state.value;
  push({ ...game, clock: blackRunning(15_000) });
  expect(session.timed.value?.game.clock?.elapsedMs).toBe(15_000);
  push({ ...game, seq: game.seq + 1 });
  expect(board.state.value).toBe(drawn);
});

test("nobody is away for having just sat down, or for a moment's reconnecting", () => {
  vi.useFakeTimers();
  const { session, push, present } = sitAt(gameAfter([], { phase: "waiting" }));
  const isWhiteHere = () => session.presence.value?.white;
  present({ black: false, white: false, spectators: 2 });
  vi.advanceTimersByTime(60_000);
  push(gameAfter([], { seq: 2 }));
  expect(isWhiteHere()).toBeUndefined();
  present({ black: true, white: true, spectators: 0 });
  present({ black: true, white: false, spectators: 0 });
  expect(isWhiteHere()).toBe(true);
  vi.advanceTimersByTime(5000);
  expect(isWhiteHere()).toBe(false);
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
