/** Vectors as plain triples, so that a board's shape can be worked out without three.js. */
export type Vec = readonly [x: number, y: number, z: number];

export const ZERO: Vec = [0, 0, 0];
export const UP: Vec = [0, 1, 0];

export const plus = (a: Vec, b: Vec, times = 1): Vec => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const minus = (a: Vec, b: Vec): Vec => plus(a, b, -1);
export const scaled = (a: Vec, factor: number): Vec => plus(ZERO, a, factor);
export const dot = (a: Vec, b: Vec): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vec, b: Vec): Vec => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (a: Vec): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec, b: Vec): number => length(minus(a, b));

export function unit(a: Vec, fallback: Vec = UP): Vec {
  const size = length(a);
  return size > 1e-9 ? scaled(a, 1 / size) : fallback;
}

export const angleBetween = (a: Vec, b: Vec): number => Math.atan2(length(cross(a, b)), dot(a, b));

/** What is left of `a` in the plane at right angles to `normal`. */
export const flattened = (a: Vec, normal: Vec): Vec => plus(a, normal, -dot(a, normal));

export function weighted(vectors: readonly Vec[], weights: readonly number[]): Vec {
  let [x, y, z] = ZERO;
  vectors.forEach((vector, index) => {
    const weight = weights[index] ?? 0;
    x += vector[0] * weight;
    y += vector[1] * weight;
    z += vector[2] * weight;
  });
  return [x, y, z];
}

export function mean(vectors: readonly Vec[]): Vec {
  const sum = vectors.reduce((sum, vector) => plus(sum, vector), ZERO);
  return scaled(sum, 1 / vectors.length);
}

/** Two directions that make a right-handed frame with `normal` as its third. */
export function tangents(normal: Vec): [Vec, Vec] {
  const first = unit(cross(Math.abs(normal[1]) < 0.9 ? UP : [1, 0, 0], normal));
  return [first, cross(normal, first)];
}

/** Spread evenly over a ball, from the top down. */
export function directions(count: number): Vec[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return Array.from({ length: count }, (_, index) => {
    const y = 1 - (2 * index + 1) / count;
    const level = Math.sqrt(1 - y * y);
    return [level * Math.cos(index * goldenAngle), y, level * Math.sin(index * goldenAngle)];
  });
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** An item that must be there. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}`);
  return item;
}

/** The same for a ring, whose indexes go round. */
export const around = <T>(ring: readonly T[], index: number): T =>
  at(ring, (index + ring.length) % ring.length);
