import { isOnGrid } from "../board/grid";
import type { BoardState } from "../board/view";
import type { Layout } from "./layout";
import { paintCoordinates, paintLines, paintSights } from "./lines";
import type { FlatStone, Look, Pen } from "./look";
import { paintMarks } from "./marks";

function stonesOf({ grid, stones, ghost, dead }: BoardState): FlatStone[] {
  const gone = new Set(dead);
  const all = stones.flatMap((colour, point): FlatStone[] =>
    colour ? [{ point, colour, kind: gone.has(point) ? "dead" : "living" }] : [],
  );
  if (ghost && isOnGrid(grid, ghost.point) && !stones[ghost.point]) {
    all.push({ point: ghost.point, colour: ghost.colour, kind: "ghost" });
  }
  return all;
}

/** Draws the whole picture, from the bottom up. */
export function paint(pen: Pen, layout: Layout, look: Look, state: BoardState): void {
  const { grid, tint, ghost } = state;
  const cursor = state.cursor != null && isOnGrid(grid, state.cursor) ? state.cursor : null;
  look.ground(pen, layout);
  if (tint) look.tint(pen, layout, tint);
  paintLines(pen, layout, look);
  if (cursor !== null && cursor === ghost?.point) paintSights(pen, layout, look, cursor);
  look.stones(pen, layout, stonesOf(state));
  paintMarks(pen, layout, look, state);
  if (layout.coordinates) paintCoordinates(pen, layout, look, cursor ?? ghost?.point ?? null);
  look.finish?.(pen, layout);
}
