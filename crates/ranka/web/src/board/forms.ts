/** What differs between a grid and a surface outside the views: its forms, and its points' names. */
import type { BoardInfo } from "../api/generated";
import { t } from "../strings";
import { pointName, pointNamed } from "./grid";
import type { Forms, Point } from "./view";

export function formsOf(board: BoardInfo): Forms {
  const { surface } = board;
  if (!surface) return { grid: board };
  return surface.unrolled
    ? { surface, grid: { ...surface.unrolled, starPoints: [] } }
    : { surface };
}

/** A point as a sentence names it: `Q16`, or `point 217`. */
export function placeName(forms: Forms, point: Point): string {
  return forms.surface ? t.board.numbered(point) : pointName(forms.grid, point);
}

export const placeOn = (board: BoardInfo, point: Point) => placeName(formsOf(board), point);

/** The point that a player means by typing `text`; null if this board has none. */
export function pointTyped(forms: Forms, text: string): Point | null {
  if (!forms.surface) return pointNamed(forms.grid, text);
  return /^\d+$/.test(text) && Number(text) < forms.surface.positions.length ? Number(text) : null;
}
