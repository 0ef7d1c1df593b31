/**
 * The triangles that are drawn. Faces are cut into patches of three or four corners, which curve to
 * meet their edges. Each vertex knows how far it is from its face's own edges, so lines can be drawn
 * by the wood's shader, and never along a cut.
 */
import type { Point } from "../board/view";
import { bulge, bulgesFrom, type Corner, type Edge, type Face, type Form } from "./form";
import { type Flat, isConvex, isWhollySeenFrom, triangulate } from "./polygon";
import {
  around,
  at,
  cross,
  distance,
  dot,
  flattened,
  length,
  mean,
  median,
  minus,
  plus,
  scaled,
  tangents,
  unit,
  type Vec,
  weighted,
} from "./vec";

export interface Vertex {
  readonly position: Vec;
  readonly normal: Vec;
  /** The distance from each of four lines. */
  readonly across: readonly number[];
  /** The place along each of them, which is drawn from -1 to 1. */
  readonly along: readonly number[];
  /** Four points nearby, the same throughout a triangle, and the share that each has here. */
  readonly points: readonly Point[];
  readonly shares: readonly number[];
}

export interface Carving {
  readonly vertices: Vertex[];
  /** Three vertices for each triangle: first those of faces, then those of rods. */
  readonly indexes: number[];
  /** The face of each triangle that has one. */
  readonly faces: Face[];
}

const FINEST = 8;
const NO_LINE = 1000;
const ROD_SIDES = 6;

/** A patch's corner: one of its face's, or else the face's middle. */
interface Knot {
  readonly position: Vec;
  readonly normal: Vec;
  readonly corner?: Corner;
}

type Bulges = readonly [Vec, Vec];

/** Curved faces are divided as finely as keeps within `budget` triangles. */
export function carve(form: Form, budget: number): Carving {
  const carving: Carving = { vertices: [], indexes: [], faces: [] };
  const isCurved = form.edges.some(({ bulges }) => bulges.some((b) => length(b) > 1e-3));
  const triangles = form.faces.reduce((sum, { corners }) => sum + corners.length - 2, 1);
  const affordable = Math.floor(Math.sqrt(budget / triangles));
  const steps = isCurved ? Math.max(1, Math.min(FINEST, affordable)) : 1;
  for (const face of form.faces) {
    const knots = face.corners.map((corner) => knotAt(corner, form));
    const { patches, convex } = patchesOf(face, knots);
    for (const patch of patches) addPatch(carving, patch, markerFor(patch, knots, convex), steps);
    while (carving.faces.length < carving.indexes.length / 3) carving.faces.push(face);
  }
  addRods(carving, form, steps);
  return carving;
}

function knotAt(corner: Corner, { positions }: Form): Required<Knot> {
  return { position: at(positions, corner.point), normal: corner.normal, corner };
}

function patchesOf({ normal }: Face, knots: Knot[]): { patches: Knot[][]; convex: boolean } {
  const [right, up] = tangents(normal);
  const flat = (position: Vec): Flat => [dot(position, right), dot(position, up)];
  const outline = knots.map(({ position }) => flat(position));
  const convex = knots.length === 3 || isConvex(outline);
  if (convex && knots.length <= 4) return { patches: [knots], convex };
  const centre = mean(knots.map(({ position }) => position));
  if (knots.length === 4 || !isWhollySeenFrom(flat(centre), outline)) {
    return { patches: triangulate(outline).map((ear) => ear.map((i) => at(knots, i))), convex };
  }
  // A dome's top lies halfway between its base and the planes that touch its rim.
  const rises = knots.map((k) => scaled(k.normal, dot(minus(k.position, centre), k.normal)));
  const middle = { position: plus(centre, mean(rises), 0.5), normal };
  return { patches: knots.map((knot, i) => [knot, around(knots, i + 1), middle]), convex };
}

type Marker = (flat: Vec, weights: readonly number[]) => Omit<Vertex, "position" | "normal">;

/** Chooses the four lines and four points that matter most to a patch, and measures from them. */
function markerFor(patch: Knot[], knots: Required<Knot>[], convex: boolean): Marker {
  const own = patch.flatMap(({ corner }) => (corner ? [corner.index] : []));
  const ring = (index: number) => (index + knots.length) % knots.length;
  const sides = [...new Set(own.flatMap((index) => [index, ring(index - 1)]))].map((index) => {
    const [from, to] = [at(knots, index), around(knots, index + 1)];
    const chord = minus(to.position, from.position);
    const inwards = unit(cross(from.corner.face.normal, chord));
    const middle = mean([from.position, to.position]);
    const gaps = patch.map(({ position }) => Math.abs(dot(minus(position, middle), inwards)));
    // One corner is on the line. The nearer a second is, the more of the line's width is in here.
    const rank = patch.includes(from) && patch.includes(to) ? -1 : median(gaps);
    return { middle, inwards, rank, onwards: scaled(chord, 2 / (dot(chord, chord) || 1)) };
  });
  const lines = sides.sort((a, b) => a.rank - b.rank).slice(0, 4);
  const near = [
    ...new Set([...own, ...own.flatMap((index) => [ring(index - 1), ring(index + 1)])]),
  ];
  const slots = [0, 1, 2, 3];
  const points = slots.map((slot) => at(knots, near[slot] ?? at(near, 0)).corner.point);
  return (flat, weights) => ({
    points,
    shares: slots.map((slot) => (slot < own.length ? at(weights, slot) : 0)),
    across: slots.map((slot) => {
      const line = lines[slot];
      return line ? dot(minus(flat, line.middle), line.inwards) : NO_LINE;
    }),
    along: slots.map((slot) => {
      const line = lines[slot];
      return line && !convex ? dot(minus(flat, line.middle), line.onwards) : 0;
    }),
  });
}

function bulgesBetween(from: Knot, to: Knot): Bulges {
  const { corner } = from;
  if (corner && to.corner === around(corner.face.corners, corner.index + 1)) {
    return bulgesFrom(corner.edge, corner.point);
  }
  const leaving = (a: Knot, b: Knot) => {
    const chord = minus(b.position, a.position);
    return bulge(chord, flattened(chord, a.normal));
  };
  return [leaving(from, to), leaving(to, from)];
}

/** How far a curve is from its chord, given the weights of its two ends. */
const offset = (bulges: Bulges, from: number, to: number): Vec =>
  weighted(bulges, [3 * from * from * to, 3 * from * to * to]);

/** A quad is a Coons patch, and a triangle a cubic Bézier one. */
function addPatch({ vertices, indexes }: Carving, patch: Knot[], mark: Marker, steps: number) {
  const curves = patch.map((knot, i) => bulgesBetween(knot, around(patch, i + 1)));
  const [positions, normals] = [patch.map((k) => k.position), patch.map((k) => k.normal)];
  const isQuad = patch.length === 4;
  const swelling = mean(curves.flat());
  const vertexAt = (u: number, v: number): Vertex => {
    const weights = isQuad
      ? [(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v]
      : [1 - u - v, u, v];
    const flat = weighted(positions, weights);
    let position = isQuad ? flat : plus(flat, swelling, 9 * u * v * (1 - u - v));
    for (const [side, curve] of curves.entries()) {
      const [from, to] = [at(weights, side), around(weights, side + 1)];
      const fade = isQuad ? 1 / Math.max(1e-9, (from + to) ** 2) : 1;
      position = plus(position, offset(curve, from, to), fade);
    }
    return { position, normal: unit(weighted(normals, weights)), ...mark(flat, weights) };
  };
  let below: number[] = [];
  for (let row = 0; row <= steps; row++) {
    const level = Array.from(
      { length: steps + 1 - (isQuad ? 0 : row) },
      (_, column) => vertices.push(vertexAt(column / steps, row / steps)) - 1,
    );
    for (let column = 0; column + 1 < below.length; column++) {
      const [corner, above, beyond] = [at(below, column + 1), at(level, column), level[column + 1]];
      indexes.push(at(below, column), corner, above);
      if (beyond !== undefined) indexes.push(corner, beyond, above);
    }
    below = level;
  }
}

/** An open rim is bound with a dark rod, and a line with no face is one, with a bead at each point. */
function addRods(carving: Carving, { positions, edges, corners, edgesAt }: Form, steps: number) {
  const span = ({ ends }: Edge) => distance(at(positions, ends[0]), at(positions, ends[1]));
  const usual = Math.min(3, median(edges.map(span)));
  const gauge = (point: Point) => 0.04 * Math.min(usual, ...at(edgesAt, point).map(span));
  for (const { ends, sides, bulges } of edges) {
    if (sides.length > 1) continue;
    const chord = ends.map((end) => at(positions, end));
    const pieces = sides.length === 0 ? 1 : steps;
    const rings = Array.from({ length: pieces + 1 }, (_, step) => {
      const t = step / pieces;
      const centre = plus(weighted(chord, [1 - t, t]), offset(bulges, 1 - t, t));
      return { centre, radius: gauge(ends[0]) * (1 - t) + gauge(ends[1]) * t };
    });
    addRod(carving, rings, ends[0]);
  }
  for (const [point, position] of positions.entries()) {
    if (at(corners, point).length > 0) continue;
    const size = 3 * gauge(point);
    const rings = [0, 1, 2, 3, 4].map((step) => ({
      centre: plus(position, [0, size, 0], -Math.cos((step * Math.PI) / 4)),
      radius: size * Math.sin((step * Math.PI) / 4),
    }));
    addRod(carving, rings, point);
  }
}

function addRod(carving: Carving, rings: { centre: Vec; radius: number }[], point: Point): void {
  const { vertices, indexes } = carving;
  const frame = tangents(unit(minus(around(rings, -1).centre, at(rings, 0).centre)));
  const none = [0, 0, 0, 0];
  const inked = { across: none, along: none, shares: [1, 0, 0, 0], points: none.map(() => point) };
  for (const [step, { centre, radius }] of rings.entries()) {
    const first = vertices.length;
    for (let side = 0; side < ROD_SIDES; side++) {
      const angle = (2 * Math.PI * side) / ROD_SIDES;
      const normal = weighted(frame, [Math.cos(angle), Math.sin(angle)]);
      vertices.push({ position: plus(centre, normal, radius), normal, ...inked });
      const [a, b] = [first + side, first + ((side + 1) % ROD_SIDES)];
      if (step > 0) indexes.push(a - ROD_SIDES, b - ROD_SIDES, b, a - ROD_SIDES, b, a);
    }
  }
}
