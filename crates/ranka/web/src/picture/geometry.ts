/** Where a board lies in a picture. */

/** Across and down, in a picture's pixels unless said otherwise. */
export type Spot = [number, number];

/** The outermost intersections, clockwise from the first point of the top row. */
export type Corners = [Spot, Spot, Spot, Spot];

export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** A 3x3 matrix, row by row, that takes one plane to another in perspective. */
export type Projection = readonly [
  ...[number, number, number],
  ...[number, number, number],
  ...[number, number, number],
];

/** Takes the unit square to the picture, with (0, 0) at the first corner. */
export function fromSquare([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): Projection {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return [x1 - x0 + g * x1, x3 - x0 + h * x3, x0, y1 - y0 + g * y1, y3 - y0 + h * y3, y0, g, h, 1];
}

export function inverse([a, b, c, d, e, f, g, h, i]: Projection): Projection {
  return [
    e * i - f * h,
    c * h - b * i,
    b * f - c * e,
    f * g - d * i,
    a * i - c * g,
    c * d - a * f,
    d * h - e * g,
    b * g - a * h,
    a * e - b * d,
  ];
}

export function project([a, b, c, d, e, f, g, h, i]: Projection, [x, y]: Spot): Spot {
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** Every intersection of an even grid between the corners, row by row. */
export function gridBetween(corners: Corners, size: number): Spot[] {
  const toPicture = fromSquare(corners);
  return Array.from({ length: size * size }, (_, point) =>
    project(toPicture, [(point % size) / (size - 1), Math.floor(point / size) / (size - 1)]),
  );
}

export function cornersOf(spots: readonly Spot[], size: number): Corners {
  const at = (point: number): Spot => spots[point] ?? [0, 0];
  return [at(0), at(size - 1), at(size * size - 1), at(size * size - size)];
}

/** Where to start when no board was found: well inside the picture, with room for a finger. */
export function guessedCorners({ width, height }: Extent): Corners {
  const reach = 0.35 * Math.min(width, height);
  const at = (x: number, y: number): Spot => [width / 2 + x * reach, height / 2 + y * reach];
  return [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
}

/**
 * The corners clockwise from the one nearest the top left, however they were dragged past each
 * other, so that no board is mirrored. Null if one lies within the other three.
 */
export function inOrder(corners: Corners): Corners | null {
  const middle = (axis: 0 | 1) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4;
  const bearing = ([x, y]: Spot) => Math.atan2(y - middle(1), x - middle(0));
  const round = corners.toSorted((a, b) => bearing(a) - bearing(b));
  const reaches = round.map(([x, y]) => x + y);
  const first = reaches.indexOf(Math.min(...reaches));
  const at = (index: number): Spot => round[(first + index) % 4] ?? [0, 0];
  const convex = round.every((_, index) => {
    const [[ax, ay], [bx, by], [cx, cy]] = [at(index), at(index + 1), at(index + 2)];
    return (bx - ax) * (cy - by) - (by - ay) * (cx - bx) > 0;
  });
  return convex ? [at(0), at(1), at(2), at(3)] : null;
}

export const apart = ([ax, ay]: Spot, [bx, by]: Spot) => Math.hypot(ax - bx, ay - by);

/** The index of the spot nearest to `to`, if it is within `reach`. */
export function nearest(spots: readonly Spot[], to: Spot, reach: number): number | null {
  const distances = spots.map((spot) => apart(spot, to));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : null;
}

/** A square board's points after so many quarter turns clockwise. */
export function turned<T>(points: readonly T[], size: number, turns: number): readonly T[] {
  if (turns % 4 === 0) return points;
  const from = (point: number) => (size - 1 - (point % size)) * size + Math.floor(point / size);
  return turned(
    points.map((same, point) => points[from(point)] ?? same),
    size,
    turns - 1,
  );
}
