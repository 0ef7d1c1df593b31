/** Rays against the carved faces, through a tree of boxes. */
import type { Carving } from "./carving";
import type { Face } from "./form";
import { at, cross, dot, minus, type Vec } from "./vec";

export interface Hit {
  readonly distance: number;
  readonly face: Face;
}

interface Triangle {
  readonly corner: Vec;
  readonly first: Vec;
  readonly second: Vec;
  readonly normal: Vec;
  readonly low: Vec;
  readonly high: Vec;
  readonly face: Face;
}

interface Box {
  readonly low: Vec;
  readonly high: Vec;
  readonly triangles: readonly Triangle[];
  readonly halves: readonly Box[];
}

const LEAF = 6;
/** Triangles overlap by this share of their size, so that no ray slips between two. */
const OVERLAP = 1e-7;
const PADDING = 1e-5;

const least = (a: Vec, b: Vec): Vec => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.min(a[2], b[2]),
];
const most = (a: Vec, b: Vec): Vec => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.max(a[2], b[2]),
];

function boxOf(triangles: Triangle[]): Box {
  const low = triangles.map((triangle) => triangle.low).reduce(least);
  const high = triangles.map((triangle) => triangle.high).reduce(most);
  if (triangles.length <= LEAF) return { low, high, triangles, halves: [] };
  const [x, y, z] = minus(high, low);
  const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  triangles.sort((a, b) => a.low[axis] + a.high[axis] - b.low[axis] - b.high[axis]);
  const half = triangles.length >> 1;
  const halves = [boxOf(triangles.slice(0, half)), boxOf(triangles.slice(half))];
  return { low, high, triangles: [], halves };
}

function crosses({ low, high }: Box, origin: Vec, inverse: Vec, limit: number): boolean {
  let enter = 0;
  let leave = limit;
  for (let axis = 0 as 0 | 1 | 2; axis < 3; axis++) {
    const a = (low[axis] - PADDING - origin[axis]) * inverse[axis];
    const b = (high[axis] + PADDING - origin[axis]) * inverse[axis];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave;
}

/** How far along the ray the triangle is met, from either side; negative if it is not. */
function meet({ corner, first, second, normal }: Triangle, origin: Vec, direction: Vec): number {
  const facing = -dot(direction, normal);
  if (Math.abs(facing) < 1e-12) return -1;
  const start = minus(origin, corner);
  const swept = cross(start, direction);
  const u = dot(second, swept) / facing;
  const v = -dot(first, swept) / facing;
  return u < -OVERLAP || v < -OVERLAP || u + v > 1 + OVERLAP ? -1 : dot(start, normal) / facing;
}

export class Caster {
  private readonly root: Box | null;

  constructor({ vertices, indexes, faces }: Carving) {
    const triangles = faces.map((face, index): Triangle => {
      const place = (corner: number) => at(vertices, at(indexes, 3 * index + corner)).position;
      const [corner, b, c] = [place(0), place(1), place(2)];
      const [first, second] = [minus(b, corner), minus(c, corner)];
      const [low, high] = [least(corner, least(b, c)), most(corner, most(b, c))];
      return { corner, first, second, normal: cross(first, second), low, high, face };
    });
    this.root = triangles.length > 0 ? boxOf(triangles) : null;
  }

  firstHit(origin: Vec, direction: Vec): Hit | null {
    return this.search(origin, direction, Number.POSITIVE_INFINITY, false);
  }

  isBlocked(origin: Vec, direction: Vec, within = Number.POSITIVE_INFINITY): boolean {
    return this.search(origin, direction, within, true) !== null;
  }

  private search(origin: Vec, direction: Vec, within: number, anyWillDo: boolean): Hit | null {
    const inverse: Vec = [1 / direction[0], 1 / direction[1], 1 / direction[2]];
    const waiting = this.root ? [this.root] : [];
    let hit: Hit | null = null;
    let limit = within;
    for (let box = waiting.pop(); box; box = waiting.pop()) {
      if (!crosses(box, origin, inverse, limit)) continue;
      for (const half of box.halves) waiting.push(half);
      for (const triangle of box.triangles) {
        const distance = meet(triangle, origin, direction);
        if (distance <= 0 || distance >= limit) continue;
        hit = { distance, face: triangle.face };
        if (anyWillDo) return hit;
        limit = distance;
      }
    }
    return hit;
  }
}
