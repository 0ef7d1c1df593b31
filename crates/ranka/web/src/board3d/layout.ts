/**
 * Where everything stands. The unit is the distance between two columns; the origin is the middle
 * of the board's top face, with x to the right, y up and z towards the player.
 */
import { Vector3 } from "three";
import type { Colour, Grid, Point } from "../board/view";

/** As on a real board, rows are further apart than columns, so that cells look square from a seat. */
export const ROW_SPACING = 1.07;
export const STONE_RADIUS = 0.482;
export const STONE_HALF_HEIGHT = 0.205;
export const BOWL_RADIUS = 2.95;
export const BOWL_HEIGHT = 3.5;
export const LID_RADIUS = 2.75;
export const LANTERN_RADIUS = 2.3;
export const MAT = { length: 80, width: 40 };

export interface Layout {
  readonly grid: Grid;
  readonly coordinates: boolean;
  /** For a tall window, the bowls stand before and behind the board instead of beside it. */
  readonly upright: boolean;
  readonly halfWidth: number;
  readonly halfDepth: number;
  readonly thickness: number;
  readonly groundY: number;
  /** A small board comes with smaller bowls and lids: this many times their full size. */
  readonly bowlScale: number;
  /** Each player's bowl and upturned lid, and the lantern, at ground level. */
  readonly bowls: Readonly<Record<Colour, Vector3>>;
  readonly lids: Readonly<Record<Colour, Vector3>>;
  readonly lantern: Vector3;
  /** The floor of whole mats, and the z of its middle. */
  readonly platform: { readonly halfWidth: number; readonly halfDepth: number; readonly z: number };
}

export function layOut(grid: Grid, coordinates: boolean, upright: boolean): Layout {
  const margin = coordinates ? 1.2 : 0.75;
  const halfWidth = (grid.width - 1) / 2 + margin;
  const halfDepth = ((grid.height - 1) * ROW_SPACING) / 2 + margin;
  const thickness = Math.min(4, Math.max(2, 0.36 * Math.min(halfWidth, halfDepth)));
  // The top stays above the bowls, so that they never shade the game.
  const height = thickness * 1.55 + 0.9;
  const at = (x: number, z: number) => new Vector3(x, -height, z);
  const bowlScale = Math.max(grid.width, grid.height) <= 13 ? 0.7 : 1;
  const beside = halfWidth + BOWL_RADIUS * bowlScale + 0.3 + height * 0.12;
  const before = halfDepth + BOWL_RADIUS * bowlScale + 1;
  const behind = -before - height * 0.45;
  const across = (offset: number) => offset * bowlScale;
  // From the seat, things on the ground look nearer than they are, so they stand further back.
  const along = (offset: number) => offset * bowlScale - height * 0.5;
  const mats = Math.ceil(Math.max(halfWidth, halfDepth) / 14) - 1;
  // One mat's binding passes a little way behind the board, whatever its size.
  const binding = -halfDepth - height * (upright ? 0.35 : 0.72);
  return {
    grid,
    coordinates,
    upright,
    halfWidth,
    halfDepth,
    thickness,
    groundY: -height,
    bowlScale,
    bowls: upright
      ? { black: at(across(3.4), before + 0.5), white: at(across(-3.4), behind) }
      : { black: at(beside, along(5.2)), white: at(-beside - 0.3, along(-1.6)) },
    lids: upright
      ? { black: at(across(-3.2), before), white: at(across(3.2), behind - 1) }
      : { black: at(beside + 0.3, along(-2.2)), white: at(-beside, along(5.4)) },
    lantern: upright
      ? at(halfWidth * 0.4 + 4.5, behind - 6.5)
      : at(beside + 1.6, along(-2.2) - 7.4),
    platform: {
      halfWidth: MAT.length * (0.75 + mats / 2),
      halfDepth: MAT.width * (1.5 + mats),
      z: binding + MAT.width / 2,
    },
  };
}

export function pointPosition(grid: Grid, point: Point): Vector3 {
  const column = point % grid.width;
  const row = Math.floor(point / grid.width);
  return new Vector3(column - (grid.width - 1) / 2, 0, (row - (grid.height - 1) / 2) * ROW_SPACING);
}

/** How far beyond the outer lines, in cells, a place still belongs to the edge point. */
const EDGE_REACH = 0.6;

export function nearestPoint(grid: Grid, x: number, z: number): Point | null {
  const nearestLine = (offset: number, lines: number) => {
    const line = offset + (lines - 1) / 2;
    const within = line >= -EDGE_REACH && line <= lines - 1 + EDGE_REACH;
    return within ? Math.min(lines - 1, Math.max(0, Math.round(line))) : null;
  };
  const column = nearestLine(x, grid.width);
  const row = nearestLine(z / ROW_SPACING, grid.height);
  return column === null || row === null ? null : row * grid.width + column;
}
