import { signal } from "@preact/signals";
import { type BoardSource, useBoard } from "../board/stage";
import { stonesOf } from "../picture/rows";

const ROWS = [
  ".........",
  "...OX....",
  "...OX.X..",
  "..O.OX...",
  "....OX...",
  "..OOX....",
  "..OXX.X..",
  "..OOX....",
  ".........",
];

const showcase: BoardSource = {
  state: signal({
    grid: { width: 9, height: 9, starPoints: [20, 24, 40, 56, 60] },
    stones: stonesOf(ROWS),
  }),
};

/** Shows a game under way, for screens that have none of their own. */
export function useShowcase(): void {
  useBoard(showcase);
}
