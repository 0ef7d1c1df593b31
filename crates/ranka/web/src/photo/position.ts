/** A reading with a person's corrections: the position that the photo is taken to show. */
import type { Colour, Scan } from "../api/generated";
import type { PerPoint, Point } from "../board/view";
import { type Corners, cornersOf, nearest, type Spot, turned } from "../picture/geometry";
import { stonesOf } from "../picture/rows";
import { straightened } from "./straighten";

/** It names a place in the photo, and so outlasts a rotation or a new grid. */
export interface Correction {
  readonly at: Spot;
  readonly stone: Colour | null;
}

export interface Work {
  readonly scan: Scan;
  readonly starPoints: readonly Point[];
  /** Quarter turns clockwise. */
  readonly turns: number;
  /** Oldest first. */
  readonly corrections: readonly Correction[];
}

export interface Position {
  readonly size: number;
  readonly corners: Corners;
  /** Each point's place in the photo. */
  readonly spots: readonly Spot[];
  /** The same, but in the middle of the stone where one was seen. */
  readonly centres: readonly Spot[];
  readonly stones: PerPoint<Colour>;
  /** Those that nobody has looked at yet. */
  readonly doubtful: readonly Point[];
  /** The point of each correction, or null if it lies on no point of this grid. */
  readonly corrected: readonly (Point | null)[];
}

/** In cells. A correction further than this from every point was made on another grid. */
const SAME_POINT = 0.4;

export function positionOf({ scan, turns, corrections }: Work): Position {
  const { size } = scan;
  const read = stonesOf(scan.rows);
  const unsure = new Set([...scan.doubtful, ...scan.hidden]);
  const points = turned(
    scan.points.map((point, i) => ({ ...point, stone: read[i] ?? null, unsure: unsure.has(i) })),
    size,
    turns,
  );
  const spots = points.map(({ at }) => at);
  const corners = cornersOf(spots, size);
  const inCells = straightened(spots, corners, size);
  const places = corrections.map(({ at }) => at);
  const corrected = straightened(places, corners, size).map((place) =>
    nearest(inCells, place, SAME_POINT),
  );
  const stones = points.map(({ stone }) => stone);
  corrected.forEach((point, index) => {
    if (point !== null) stones[point] = corrections[index]?.stone ?? null;
  });
  const doubtful = points.flatMap(({ unsure }, i) => (unsure && !corrected.includes(i) ? [i] : []));
  const centres = points.map(({ centre }) => centre);
  return { size, corners, spots, centres, stones, doubtful, corrected };
}

export function withStone(work: Work, point: Point, stone: Colour | null): Work {
  const at = positionOf(work).spots[point];
  return at ? { ...work, corrections: [...work.corrections, { at, stone }] } : work;
}

/** Takes back the last correction that can be seen. */
export function undone(work: Work): Work {
  const last = positionOf(work).corrected.findLastIndex((point) => point !== null);
  return { ...work, corrections: work.corrections.filter((_, index) => index !== last) };
}

/** What a tap makes of a point. */
export function nextStone(stone: Colour | null): Colour | null {
  if (stone === null) return "black";
  return stone === "black" ? "white" : null;
}
