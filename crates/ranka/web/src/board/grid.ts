/** Points of a rectangular board: where they are and what they are called. */
import type { Grid, Point } from "./view";

type Size = Pick<Grid, "width" | "height">;

const COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** A column's name in GTP: there is no I, and AA follows Z. */
export function columnName(column: number): string {
  const count = COLUMN_LETTERS.length;
  return (
    COLUMN_LETTERS.charAt(Math.floor(column / count) - 1) + COLUMN_LETTERS.charAt(column % count)
  );
}

export const columnOf = ({ width }: Size, point: Point) => point % width;

/** From the top. */
export const rowOf = ({ width }: Size, point: Point) => Math.floor(point / width);

export function pointName(grid: Size, point: Point): string {
  return `${columnName(columnOf(grid, point))}${grid.height - rowOf(grid, point)}`;
}

/** The point of that name, in either case; null if this board has none. */
export function pointNamed({ width, height }: Size, name: string): Point | null {
  const [, letters, digits] = /^([A-Z]+)([1-9]\d*)$/.exec(name.toUpperCase()) ?? [];
  const column = Array.from({ length: width }, (_, i) => columnName(i)).indexOf(letters ?? "");
  const row = height - Number(digits);
  return column >= 0 && row >= 0 ? row * width + column : null;
}

/** The point at a column and row, or the nearest one on the board. */
export function nearestOnGrid({ width, height }: Size, column: number, row: number): Point {
  const line = (at: number, lines: number) => Math.min(lines - 1, Math.max(0, Math.round(at)));
  return line(row, height) * width + line(column, width);
}

/** Like `nearestOnGrid`, but a place beyond a joined edge comes back in at the other side. */
export function pointAcross(grid: Grid, column: number, row: number): Point {
  const wrap = (at: number, lines: number, joined = false) =>
    joined ? ((at % lines) + lines) % lines : at;
  return nearestOnGrid(
    grid,
    wrap(column, grid.width, grid.wrapsAcross),
    wrap(row, grid.height, grid.wrapsDown),
  );
}

export function isOnGrid(grid: Size, point: Point): boolean {
  return Number.isInteger(point) && point >= 0 && point < grid.width * grid.height;
}

export function sameGrid(a: Grid, b: Grid): boolean {
  const terms = ({ width, height, starPoints, wrapsAcross, wrapsDown }: Grid) =>
    [width, height, !wrapsAcross, !wrapsDown, ...starPoints].join();
  return terms(a) === terms(b);
}
