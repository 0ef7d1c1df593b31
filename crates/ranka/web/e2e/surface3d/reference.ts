/**
 * A second opinion on what can be seen. It shares no geometry with the view: the camera is fitted
 * to places on the screen, and rays are marched through the formula of each shape.
 */
import type { ScreenPosition } from "../../src/board/view";
import { knotCurve } from "../../src/surface3d/fixtures";
import { at, distance, minus, plus, unit, type Vec } from "../../src/surface3d/vec";

/** The distance from a place to a solid, negative inside it. */
export type Solid = (place: Vec) => number;

export const cubeSolid: Solid = (place) => Math.max(...place.map(Math.abs)) - 1;
export const torusSolid: Solid = ([x, y, z]) => Math.hypot(Math.hypot(x, z) - 2, y) - 0.9;

const KNOT = Array.from({ length: 400 }, (_, step) => knotCurve(step / 400));
export const knotSolid: Solid = ([x, y, z]) => {
  let least = Number.POSITIVE_INFINITY;
  for (const p of KNOT)
    least = Math.min(least, (p[0] - x) ** 2 + (p[1] - y) ** 2 + (p[2] - z) ** 2);
  return Math.sqrt(least) - 0.5;
};

/** Least squares, for rows that end in their right-hand sides. */
function solve(rows: number[][]): number[] {
  const unknowns = at(rows, 0).length - 1;
  const product = (i: number, j: number) =>
    rows.reduce((sum, row) => sum + at(row, i) * at(row, j), 0);
  let system = Array.from({ length: unknowns }, (_, i) =>
    Array.from({ length: unknowns + 1 }, (_, j) => product(i, j)),
  );
  for (let i = 0; i < unknowns; i++) {
    const pivot = at(system, i).map((value, _, row) => value / at(row, i));
    system = system.map((row, r) =>
      r === i ? pivot : row.map((v, j) => v - at(row, i) * at(pivot, j)),
    );
  }
  return system.map((row) => at(row, unknowns));
}

export interface Pinhole {
  readonly eye: Vec;
  project(position: Vec): ScreenPosition;
}

/** The one perspective camera that takes these positions to these places. */
export function fitPinhole(positions: readonly Vec[], places: (ScreenPosition | null)[]): Pinhole {
  const equations = positions.flatMap((p, point) => {
    const place = places[point];
    if (!place) return [];
    return [
      [...p, 1, 0, 0, 0, 0, ...p.map((part) => -part * place.x), place.x],
      [0, 0, 0, 0, ...p, 1, ...p.map((part) => -part * place.y), place.y],
    ];
  });
  const matrix = [...solve(equations), 1];
  const rows = [0, 4, 8].map((first) => matrix.slice(first, first + 4));
  const [x = 0, y = 0, z = 0] = solve(rows).map((part) => -part);
  return {
    eye: [x, y, z],
    project(p) {
      const row = (index: number) =>
        [...p, 1].reduce((sum, v, j) => sum + v * at(at(rows, index), j), 0);
      return { x: row(0) / row(2), y: row(1) / row(2) };
    },
  };
}

/** The drawn board only approximates the formula, so a ray that grazes it this closely proves nothing. */
const DOUBT = 0.025;

export interface Verdict {
  readonly seen: "visible" | "hidden" | "doubtful";
  /** Where the ray to a hidden point first meets the solid, unless it grazes something before. */
  readonly entry: Vec | null;
}

export function look(solid: Solid, eye: Vec, position: Vec): Verdict {
  const way = unit(minus(position, eye));
  let entry: Vec | null = null;
  let [grazed, near] = [false, 0];
  for (let left = distance(eye, position); left > 0.02; ) {
    const place = plus(position, way, -left);
    const gap = solid(place);
    if (gap < 0) entry ??= place;
    if (gap < -DOUBT) return { seen: "hidden", entry: near < 12 ? entry : null };
    if (gap < DOUBT) near++;
    grazed ||= gap < Math.min(DOUBT, 0.12 * left);
    left -= Math.max(0.02, gap - DOUBT);
  }
  return { seen: grazed ? "doubtful" : "visible", entry: null };
}
