/** Flat polygons that run anticlockwise. */
import { around, at } from "./vec";

export type Flat = readonly [x: number, y: number];
export type Triple = readonly [number, number, number];

/** Twice the area of a triangle, negative if it runs clockwise. */
export const turning = (a: Flat, b: Flat, c: Flat): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

const STRAIGHT = 1e-9;

export function isConvex(outline: readonly Flat[]): boolean {
  return outline.every(
    (corner, i) => turning(around(outline, i - 1), corner, around(outline, i + 1)) > -STRAIGHT,
  );
}

export function isWhollySeenFrom(centre: Flat, outline: readonly Flat[]): boolean {
  return outline.every((corner, i) => turning(centre, corner, around(outline, i + 1)) > STRAIGHT);
}

/** Cuts off ears, the shortest cut first. An outline that crosses itself is still covered. */
export function triangulate(outline: readonly Flat[]): Triple[] {
  const left = [...outline.keys()];
  const triangles: Triple[] = [];
  const isEar = (ear: Triple) => {
    const [a, b, c] = [at(outline, ear[0]), at(outline, ear[1]), at(outline, ear[2])];
    const holds = (p: Flat) =>
      Math.min(turning(a, b, p), turning(b, c, p), turning(c, a, p)) > -STRAIGHT;
    return (
      turning(a, b, c) > STRAIGHT && !left.some((i) => !ear.includes(i) && holds(at(outline, i)))
    );
  };
  while (left.length > 2) {
    const cuts = left.map((corner, i) => {
      const ear: Triple = [around(left, i - 1), corner, around(left, i + 1)];
      const [from, to] = [at(outline, ear[0]), at(outline, ear[2])];
      return { ear, squared: (to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2 };
    });
    cuts.sort((a, b) => a.squared - b.squared);
    const { ear } = cuts.find(({ ear }) => isEar(ear)) ?? at(cuts, 0);
    triangles.push(ear);
    left.splice(left.indexOf(ear[1]), 1);
  }
  return triangles;
}
