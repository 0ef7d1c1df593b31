import { expect, test } from "vitest";
import { columnName } from "../board/grid";
import { moveBetween } from "../board/move";
import type { BoardState } from "../board/view";
import { layOut } from "./layout";
import { Motion } from "./motion";
import { lidStones } from "./stones";

const grid = { width: 3, height: 2, starPoints: [] };

function state(points: string, lastMove: number | null): BoardState {
  const stones = [...points].map((sign) =>
    sign === "X" ? "black" : sign === "O" ? "white" : null,
  );
  return { grid, stones, lastMove, prisoners: { black: 1, white: 0 } };
}

test("only a step forwards is a move", () => {
  const [before, after] = [state("OX....", 0), state(".X.X..", 3)];
  expect(moveBetween(before, after)).toEqual({ point: 3, captured: [0], captor: "black" });
  expect(moveBetween(state("......", null), after)).toBeNull();
  expect(moveBetween(after, state(".X....", 1))).toBeNull();
});

test("taking back a capture of the last stone played is no move", () => {
  const earlier = { ...state("OX....", 0), prisoners: { black: 0, white: 0 } };
  expect(moveBetween(state(".X.X..", 3), earlier)).toBeNull();
});

test("a captured stone flies over the board, never through it, into its place in the lid", () => {
  const layout = layOut(grid, true, false);
  const motion = new Motion();
  motion.begin({ point: 3, captured: [0], captor: "black" }, 1, 0);
  const whiteAt = (now: number) =>
    motion.stonesAt(now, state(".X.X..", 3), layout, false).filter((s) => s.colour === "white");
  for (let now = 0; motion.active; now += 10) {
    const [stone, ...others] = whiteAt(now);
    expect(others).toEqual([]);
    const overBoard = Math.abs(stone?.centre.x ?? 0) < layout.halfWidth + 0.4;
    if (overBoard) expect(stone?.centre.y).toBeGreaterThan(0.2);
  }
  expect(whiteAt(5000)).toEqual(lidStones(layout, "black").slice(0, 1));
});

test("columns skip I, and double after Z", () => {
  expect([0, 8, 24, 25, 51].map(columnName)).toEqual(["A", "J", "Z", "AA", "BB"]);
});
