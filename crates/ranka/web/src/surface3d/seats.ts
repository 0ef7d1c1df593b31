/** Where a stone rests at each point, and how large it can be. */
import type { Point } from "../board/view";
import { STONE_HALF_HEIGHT, STONE_RADIUS } from "../board3d/layout";
import type { Caster } from "./caster";
import { bulgesFrom, type Form, otherEnd, RADIUS } from "./form";
import {
  at,
  clamp,
  directions,
  distance,
  dot,
  flattened,
  length,
  median,
  minus,
  plus,
  scaled,
  tangents,
  unit,
  type Vec,
  weighted,
} from "./vec";

export interface Seat {
  readonly position: Vec;
  /** Towards the more open side. */
  readonly normal: Vec;
  /** `loose` is a point with no face. */
  readonly sides: "one" | "two" | "loose";
  /** The share of the sky that the board leaves to the front, and to the back. */
  readonly openness: readonly [number, number];
  /** The height of a stone's centre, in radii, on the front and on the back. */
  readonly lifts: readonly [number, number];
  readonly radius: number;
}

export interface Rest {
  readonly centre: Vec;
  /** The direction of the stone's thickness, away from the wood. */
  readonly axis: Vec;
  readonly radius: number;
}

/** Inside the wood, as in a mesh that passes through itself. */
export const isBuried = ({ openness }: Seat) => openness[0] === 0;

/** A stone's half height, in radii. */
export const FLATNESS = STONE_HALF_HEIGHT / STONE_RADIUS;
/** About this many rays in all find out how open the points are. */
const RAY_BUDGET = 24_000;

export function seatsOn(form: Form, caster: Caster): Seat[] {
  const rays = skyRays(clamp(Math.round(RAY_BUDGET / 2 / form.positions.length), 6, 32));
  const isClosed = form.edges.every(({ sides }) => sides.length % 2 === 0);
  const seats = form.positions.map((position, point): Seat => {
    const normal = at(form.normals, point);
    if (at(form.corners, point).length === 0) {
      return { position, normal, sides: "loose", openness: [1, 1], lifts: [0, 0], radius: 0 };
    }
    const side = (normal: Vec) => {
      const frame = [...tangents(normal), normal];
      const start = plus(position, normal, 1e-3);
      const free = rays.filter((ray) => !caster.isBlocked(start, weighted(frame, ray)));
      return { normal, open: free.length / rays.length, lift: liftAt(form, point, normal) };
    };
    const [a, b] = [side(normal), side(scaled(normal, -1))];
    const [front, back] = a.open >= b.open ? [a, b] : [b, a];
    // Where no ray escapes, the outside is unknown, so the stone goes on whichever side is seen.
    const isSolid = front.open > back.open && (isClosed || back.open === 0);
    return {
      position,
      normal: front.normal,
      sides: isSolid ? "one" : "two",
      openness: [front.open, back.open],
      lifts: [front.lift, back.lift],
      radius: 0,
    };
  });
  return sized(seats);
}

/** About z, denser overhead as the light that a surface takes is. */
function skyRays(count: number): Vec[] {
  return directions(count).map(([x, y, z]) => unit([x, z, y + 1]));
}

/** A stone rides up in a hollow, and beds down over a ridge or a corner rather than balance on it. */
function liftAt(form: Form, point: Point, normal: Vec): number {
  const slopes = at(form.edgesAt, point).map((edge) => {
    const chord = minus(at(form.positions, otherEnd(edge, point)), at(form.positions, point));
    const leaving = plus(chord, bulgesFrom(edge, point)[0], 2);
    return dot(leaving, normal) / (length(flattened(leaving, normal)) + 1e-9);
  });
  const ridge = Math.min(...at(form.corners, point).map((c) => Math.abs(dot(c.normal, normal))));
  const hollow = clamp(Math.max(...slopes), 0, 1.2);
  return hollow > 0.25 ? Math.hypot(FLATNESS, hollow) : FLATNESS * Math.max(0.2, ridge ** 3);
}

/** No stone reaches halfway to another, whether that is its neighbour or not. */
function sized(seats: readonly Seat[]): Seat[] {
  const gaps = nearestGaps(seats, (seat) => [seat.position]);
  const usual = STONE_RADIUS * median(gaps.filter((gap) => gap > 0));
  const largest = clamp(1.4 * usual, 0.04 * RADIUS, 0.22 * RADIUS);
  const within = (seats: readonly Seat[], gaps: number[], limit: (seat: Seat) => number) =>
    seats.map((seat, point) => ({
      ...seat,
      radius: Math.max(0.001 * RADIUS, Math.min(STONE_RADIUS * at(gaps, point), limit(seat))),
    }));
  const first = within(seats, gaps, () => largest);
  // In a hollow the stones' centres are closer together than their points.
  const centres = ({ position, normal, lifts, radius, sides }: Seat) => [
    plus(position, normal, lifts[0] * radius),
    ...(sides === "two" ? [plus(position, normal, -lifts[1] * radius)] : []),
  ];
  return within(first, nearestGaps(first, centres), (seat) => seat.radius);
}

/** Sweeps along x, so that only nearby pairs are measured. */
function nearestGaps(seats: readonly Seat[], placesOf: (seat: Seat) => Vec[]): number[] {
  const gaps = seats.map(() => 2 * RADIUS);
  const sorted = seats
    .flatMap((seat, point) => placesOf(seat).map((place) => ({ seat, point, place })))
    .sort((a, b) => a.place[0] - b.place[0]);
  for (const [index, { seat, point, place }] of sorted.entries()) {
    for (const step of [-1, 1]) {
      for (let next = index + step; ; next += step) {
        const other = sorted[next];
        if (!other || Math.abs(other.place[0] - place[0]) >= at(gaps, point)) break;
        const gap = distance(place, other.place);
        if (other.point === point || gap >= at(gaps, point)) continue;
        if (!areBackToBack(seat, other.seat)) gaps[point] = gap;
      }
    }
  }
  return gaps;
}

/** On the two faces of a thin plate, where stones cannot meet however close their points are. */
function areBackToBack(a: Seat, b: Seat): boolean {
  const through = unit(minus(b.position, a.position));
  const areSolid = a.sides === "one" && b.sides === "one";
  return areSolid && dot(a.normal, through) < -0.75 && dot(b.normal, through) > 0.75;
}

/**
 * On a sheet the stone is on the side that is looked at: it slips through while the sheet is seen
 * edge on. On a point with no face it turns to the eye.
 */
export function restAt({ position, normal, sides, lifts, radius }: Seat, eye: Vec): Rest {
  const towards = unit(minus(eye, position));
  if (sides === "loose") return { centre: position, axis: towards, radius };
  const side = sides === "one" ? 1 : clamp(8 * dot(normal, towards), -1, 1);
  const centre = plus(position, normal, side * radius * lifts[side < 0 ? 1 : 0]);
  return { centre, axis: side < 0 ? scaled(normal, -1) : normal, radius };
}
