/** Boards for tests. */
import type { Point, Surface } from "../board/view";
import { around, at, cross, distance, minus, plus, unit, type Vec, weighted } from "./vec";

const TAU = 2 * Math.PI;

/** Corners at one place become one point. A polygon of two corners is a line with no face. */
export function surfaceOf(polygons: readonly (readonly Vec[])[]): Surface {
  const positions: Vec[] = [];
  const known = new Map<string, Point>();
  const pointAt = (place: Vec) => {
    const key = place.map((part) => Math.round(part * 1e5 + 0.123)).join();
    const point = known.get(key) ?? positions.push(place) - 1;
    known.set(key, point);
    return point;
  };
  const rings = polygons.map((polygon) => polygon.map(pointAt));
  const neighbours = positions.map(() => new Set<Point>());
  for (const ring of rings) {
    for (const [index, point] of ring.entries()) {
      at(neighbours, point)
        .add(around(ring, index + 1))
        .add(around(ring, index - 1));
    }
  }
  const faces = rings.filter((ring) => ring.length > 2);
  return { positions, faces, neighbours: neighbours.map((near) => [...near]) };
}

/** Quads over the unit square, every third of them wound the other way. */
export function sheet(across: number, down: number, place: (u: number, v: number) => Vec): Vec[][] {
  return Array.from({ length: across * down }, (_, cell) => {
    const [x, y] = [cell % across, Math.floor(cell / across)];
    const corner = (dx: number, dy: number) => place((x + dx) / across, (y + dy) / down);
    const quad = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
    return cell % 3 === 0 ? quad.reverse() : quad;
  });
}

/** From -1 to 1 each way, with this many points along an edge. */
export function cube(points: number, bend = (place: Vec) => place): Surface {
  const side = (axis: number, level: number) =>
    sheet(points - 1, points - 1, (u, v) => {
      const parts = [level, 2 * u - 1, 2 * v - 1];
      return bend([around(parts, -axis), around(parts, 1 - axis), around(parts, 2 - axis)]);
    });
  return surfaceOf([0, 1, 2].flatMap((axis) => [...side(axis, -1), ...side(axis, 1)]));
}

export const sphere = (points: number): Surface => cube(points, (place) => unit(place));

/** The place on a tube round a closed curve. */
function tube(curve: (t: number) => Vec, radius: number) {
  return (u: number, v: number): Vec => {
    const ahead = unit(minus(curve(u + 1e-4), curve(u - 1e-4)));
    const outwards = unit(cross(ahead, [0, 1, 0]));
    const way = weighted(
      [outwards, cross(outwards, ahead)],
      [Math.cos(TAU * v), Math.sin(TAU * v)],
    );
    return plus(curve(u), way, radius);
  };
}

const onTorus = tube((t) => [2 * Math.cos(TAU * t), 0, 2 * Math.sin(TAU * t)], 0.9);

export function knotCurve(t: number): Vec {
  const reach = 2 + Math.cos(3 * TAU * t);
  return [reach * Math.cos(2 * TAU * t), Math.sin(3 * TAU * t), reach * Math.sin(2 * TAU * t)];
}

export const torus = (across: number, down = across): Surface =>
  surfaceOf(sheet(across, down, onTorus));
export const knot = (): Surface => surfaceOf(sheet(60, 8, tube(knotCurve, 0.5)));

export function band(): Surface {
  return surfaceOf(
    sheet(24, 4, (u, v) => {
      const reach = 2 + (1.6 * v - 0.8) * Math.cos(Math.PI * u);
      const height = (1.6 * v - 0.8) * Math.sin(Math.PI * u);
      return [reach * Math.cos(TAU * u), height, reach * Math.sin(TAU * u)];
    }),
  );
}

/** A U-shaped face, three faces on one edge, a twisted quad, a short edge and two bare lines. */
export function oddments(): Surface {
  // biome-ignore format: one polygon a line
  return surfaceOf([
    [[0, 0, 0], [3, 0, 0], [3, 3, 0], [2, 3, 0], [2, 1, 0], [1, 1, 0], [1, 3, 0], [0, 3, 0], [0, 1.5, 0]],
    [[0, 0, 0], [3, 0, 0], [3, -0.5, 1.5], [0.1, 0.2, 1.5], [0, 0.2, 1.5]],
    [[0, 0, 0], [3, 0, 0], [3, -1.5, -0.6], [0, -1.5, 0.4]],
    [[3, 3, 0], [4, 2, 0]],
    [[4, 2, 0], [4, 1, 0.5]],
  ]);
}

/** The fin's tip is inside the box, where it can be seen from nowhere. */
export function boxWithInnerFin(): Surface {
  const { positions, faces } = cube(2);
  const walls = faces.map((face) => face.map((point) => at(positions, point)));
  // biome-ignore format: one polygon
  return surfaceOf([...walls, [[-1, -1, -1], [1, -1, -1], [-0.2, 0.2, 0.3]]]);
}

export function pointNear({ positions }: Surface, place: Vec): Point {
  const gaps = positions.map((position) => distance(position, place));
  return gaps.indexOf(Math.min(...gaps));
}
