/**
 * The shape that a mesh stands for: which edges are creases, and how the rest curve. Faces need not
 * be wound alike: each keeps its own winding, and its normals follow that.
 */
import type { Point, Surface } from "../board/view";
import {
  angleBetween,
  around,
  at,
  cross,
  distance,
  dot,
  flattened,
  length,
  minus,
  plus,
  scaled,
  UP,
  unit,
  type Vec,
  ZERO,
} from "./vec";

/** Every board is scaled to fit a ball of this radius about the origin. */
export const RADIUS = 12;

export interface Face {
  readonly corners: Corner[];
  readonly normal: Vec;
  readonly area: number;
}

export interface Corner {
  readonly face: Face;
  readonly index: number;
  readonly point: Point;
  /** To the face's next corner. */
  readonly edge: Edge;
  /** Of the curved surface; the same for all the corners between two creases. */
  normal: Vec;
}

export interface Edge {
  readonly ends: readonly [Point, Point];
  /** In each face beside it, the corner from which it sets out. */
  readonly sides: Corner[];
  /** The angle between its two faces, in degrees; null unless it has just two. */
  bend: number | null;
  smooth: boolean;
  /** How far the two inner control points of its cubic curve lie from the straight line. */
  bulges: readonly [Vec, Vec];
}

export interface Form {
  readonly positions: readonly Vec[];
  readonly faces: readonly Face[];
  readonly edges: readonly Edge[];
  /** For each point. */
  readonly corners: readonly (readonly Corner[])[];
  readonly edgesAt: readonly (readonly Edge[])[];
  /** At right angles to the surface, on either side; halfway between the faces at a crease. */
  readonly normals: readonly Vec[];
}

/** Degrees of bend from which an edge is a crease. */
const CREASE = { always: 80, besideOtherThanQuads: 60, betweenFlats: 30 };

export function formOf(surface: Surface): Form {
  const positions = fitted(surface.positions);
  const edges = new Map<number, Edge>();
  const edgesAt = positions.map((): Edge[] => []);
  const corners = positions.map((): Corner[] => []);
  const edgeBetween = (a: Point, b: Point) => {
    const key = Math.min(a, b) * positions.length + Math.max(a, b);
    let edge = edges.get(key);
    if (!edge) {
      edge = { ends: [a, b], sides: [], bend: null, smooth: false, bulges: [ZERO, ZERO] };
      edges.set(key, edge);
      for (const end of edge.ends) at(edgesAt, end).push(edge);
    }
    return edge;
  };
  const polygons = surface.faces.filter((points) => points.length > 2);
  const faces = polygons.map((points) => {
    const face: Face = { corners: [], ...planeOf(points.map((point) => at(positions, point))) };
    for (const [index, point] of points.entries()) {
      const edge = edgeBetween(point, around(points, index + 1));
      const corner = { face, index, point, edge, normal: face.normal };
      for (const list of [face.corners, edge.sides, at(corners, point)]) list.push(corner);
    }
    return face;
  });
  for (const [point, near] of surface.neighbours.entries()) {
    for (const other of near) edgeBetween(point, other);
  }
  for (const edge of edges.values()) edge.bend = bendOf(edge);
  for (const edge of edges.values()) edge.smooth = isSmooth(edge);
  for (const ring of corners) smoothCorners(ring, positions);
  for (const edge of edges.values()) {
    edge.bulges = [bulgeAt(edge, 0, positions), bulgeAt(edge, 1, positions)];
  }
  const normals = corners.map((ring) => normalOf(ring, positions));
  return { positions, faces, edges: [...edges.values()], corners, edgesAt, normals };
}

/** Centred on very nearly the smallest ball that holds them. */
function fitted(positions: readonly Vec[]): Vec[] {
  const origin = at(positions, 0);
  const largest = Math.max(...positions.flatMap((p) => minus(p, origin).map(Math.abs))) || 1;
  const places = positions.map((position) => scaled(minus(position, origin), 1 / largest));
  const middle = (axis: 0 | 1 | 2) => {
    const values = places.map((place) => place[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  let centre: Vec = [middle(0), middle(1), middle(2)];
  let best = { centre, reach: Number.POSITIVE_INFINITY };
  for (let round = 0; round < 60; round++) {
    const distances = places.map((place) => distance(place, centre));
    const reach = Math.max(...distances);
    if (reach < best.reach) best = { centre, reach };
    centre = plus(centre, minus(at(places, distances.indexOf(reach)), centre), 1 / (round + 8));
  }
  return places.map((place) => scaled(minus(place, best.centre), RADIUS / (best.reach || 1)));
}

function planeOf(places: readonly Vec[]): { normal: Vec; area: number } {
  const sum = places.reduce((sum, p, i) => plus(sum, cross(p, around(places, i + 1))), ZERO);
  return { normal: unit(sum), area: length(sum) / 2 };
}

const after = ({ face, index }: Corner, steps = 1) => around(face.corners, index + steps);

/** The corner of this side's face that lies on one end of the edge. */
const cornerOn = (side: Corner, point: Point) => (side.point === point ? side : after(side));

/** Faces that are wound alike run along their common edge in opposite directions. */
const agreement = (a: Corner, b: Corner) => (a.point === b.point ? -1 : 1);

function bendOf({ sides }: Edge): number | null {
  const [a, b] = sides;
  if (!a || !b || sides.length > 2) return null;
  return (angleBetween(a.face.normal, scaled(b.face.normal, agreement(a, b))) * 180) / Math.PI;
}

/** A coarse ring bends alike at every edge, while a box bends at one and runs flat from there. */
function isSmooth({ bend, sides }: Edge): boolean {
  if (bend === null || bend > CREASE.always) return false;
  const isQuad = ({ face }: Corner) => face.corners.length === 4;
  if (bend > CREASE.besideOtherThanQuads && !sides.every(isQuad)) return false;
  const runsFlat = (side: Corner) =>
    isQuad(side) ? (after(side, 2).edge.bend ?? 0) < bend / 8 : side.face.corners.length > 4;
  return bend < CREASE.betweenFlats || !sides.every(runsFlat);
}

/** The corners at one point, in groups joined across edges, each with the sign that aligns it. */
function fans(ring: readonly Corner[], joins: (edge: Edge) => boolean): Map<Corner, number>[] {
  const found: Map<Corner, number>[] = [];
  for (const start of ring) {
    if (found.some((fan) => fan.has(start))) continue;
    const fan = new Map([[start, 1]]);
    for (const [corner, sign] of fan) {
      for (const side of [corner, after(corner, -1)]) {
        const other = joins(side.edge) && side.edge.sides.find((other) => other !== side);
        if (!other) continue;
        const next = cornerOn(other, start.point);
        if (!fan.has(next)) fan.set(next, sign * agreement(side, other));
      }
    }
    found.push(fan);
  }
  return found;
}

/** Each face counts by the angle that it takes up. */
function sumOver(fan: Map<Corner, number>, positions: readonly Vec[]): Vec {
  let sum = ZERO;
  for (const [corner, sign] of fan) {
    const towards = (steps: number) =>
      minus(at(positions, after(corner, steps).point), at(positions, corner.point));
    sum = plus(sum, corner.face.normal, sign * angleBetween(towards(1), towards(-1)));
  }
  return sum;
}

function smoothCorners(ring: readonly Corner[], positions: readonly Vec[]): void {
  for (const fan of fans(ring, (edge) => edge.smooth)) {
    const sum = sumOver(fan, positions);
    for (const [corner, sign] of fan) corner.normal = unit(scaled(sum, sign), corner.face.normal);
  }
}

function normalOf(ring: readonly Corner[], positions: readonly Vec[]): Vec {
  const sum = fans(ring, (edge) => edge.bend !== null)
    .map((fan) => sumOver(fan, positions))
    .reduce((sum, part) => plus(sum, part, dot(sum, part) < 0 ? -1 : 1), ZERO);
  return unit(sum, ring[0]?.face.normal ?? UP);
}

/** For a curve that leaves along `tangent` and is as near a circle's arc as a cubic can be. */
export function bulge(chord: Vec, tangent: Vec): Vec {
  const angle = angleBetween(chord, tangent);
  if (angle > 0.9 || length(tangent) < 1e-9) return ZERO;
  const reach = length(chord) / (3 * Math.cos(angle / 2) ** 2);
  return plus(scaled(unit(tangent), reach), chord, -1 / 3);
}

function bulgeAt({ ends, sides }: Edge, end: 0 | 1, positions: readonly Vec[]): Vec {
  const chord = minus(at(positions, at(ends, 1 - end)), at(positions, ends[end]));
  const [first, second = first, third] = sides.map((side) => cornerOn(side, ends[end]).normal);
  if (!first || !second || third) return ZERO;
  // A crease follows the line in which the surfaces on its two sides meet.
  const meeting = cross(first, second);
  const isCrease = length(meeting) > 0.1;
  return bulge(chord, isCrease ? scaled(meeting, dot(meeting, chord)) : flattened(chord, first));
}

/** An edge's bulges, starting from the given end. */
export function bulgesFrom({ ends, bulges }: Edge, point: Point): readonly [Vec, Vec] {
  return ends[0] === point ? bulges : [bulges[1], bulges[0]];
}

export const otherEnd = ({ ends }: Edge, point: Point): Point =>
  ends[0] === point ? ends[1] : ends[0];

/** Where a board is first seen from, in radians: round from its front (+z), and above its level. */
export interface Outlook {
  readonly bearing: number;
  readonly elevation: number;
}

/** Degrees round and up, and how much each view is liked. The front faces the morning sun. */
const OUTLOOKS = [
  [-33, 31, 1],
  [-33, 50, 0.95],
  [-62, 31, 0.85],
] as const;

export function eyeDirection({ bearing, elevation }: Outlook): Vec {
  const level = Math.cos(elevation);
  return [Math.sin(bearing) * level, Math.sin(elevation), Math.cos(bearing) * level];
}

/** A three-quarter view, from higher up or further round if that shows much more of the board. */
export function outlookOn({ faces }: Form): Outlook {
  const rated = OUTLOOKS.map(([round, up, liking]) => {
    const outlook = { bearing: (round * Math.PI) / 180, elevation: (up * Math.PI) / 180 };
    const eye = eyeDirection(outlook);
    const shown = faces.reduce((sum, face) => sum + face.area * Math.abs(dot(face.normal, eye)), 0);
    return { outlook, merit: shown * liking };
  });
  return rated.reduce((best, next) => (next.merit > best.merit ? next : best)).outlook;
}
