/** What can be seen of a board from one place. Everything here is in the board's own space. */
import type { Contents, Point } from "../board/view";
import type { Model } from "./model";
import { FLATNESS, isBuried, type Rest, restAt } from "./seats";
import {
  at,
  directions,
  distance,
  dot,
  flattened,
  length,
  minus,
  plus,
  scaled,
  tangents,
  unit,
  type Vec,
} from "./vec";

/** A point is seen edge on when the cosine of the angle from its normal to the eye is below this. */
export const EDGE_ON = 0.28;
/** How near to a buried point's dot a ray must pass to pick it, in stone radii. */
const DOT_REACH = 0.6;
const VANTAGES = directions(400);

/** How far along a ray it meets a stone, or null. */
function meetStone({ centre, axis, radius }: Rest, origin: Vec, direction: Vec): number | null {
  const toBall = (v: Vec) => scaled(plus(v, axis, dot(v, axis) * (1 / FLATNESS - 1)), 1 / radius);
  const [start, ray] = [toBall(minus(origin, centre)), toBall(direction)];
  const room = dot(start, ray) ** 2 - dot(ray, ray) * (dot(start, start) - 1);
  return room < 0 ? null : (-dot(start, ray) - Math.sqrt(room)) / dot(ray, ray);
}

export class Sight {
  private rests: { point: Point; rest: Rest }[] | undefined;

  constructor(
    readonly model: Model,
    private readonly stones: Contents["stones"],
    readonly eye: Vec,
  ) {}

  /** From as far away, in another direction from the board's middle. */
  movedTo(direction: Vec): Sight {
    return new Sight(this.model, this.stones, scaled(direction, length(this.eye)));
  }

  restAt(point: Point): Rest {
    return restAt(at(this.model.seats, point), this.eye);
  }

  /** Whether no wood lies between the eye and a place, short of the last `slack` of the way. */
  reaches(place: Vec, slack: number): boolean {
    const way = minus(place, this.eye);
    return !this.model.caster.isBlocked(this.eye, unit(way), length(way) - slack);
  }

  /** Whether neither wood nor another point's stone hides a point. */
  sees(point: Point): boolean {
    const { position, radius } = at(this.model.seats, point);
    if (!this.reaches(position, 0.01 * radius)) return false;
    const way = minus(position, this.eye);
    return (this.firstStone(unit(way), length(way)) ?? point) === point;
  }

  /** 1 for a point that is seen from straight above, and 0 for one seen edge on. */
  facing(point: Point): number {
    return dot(
      this.restAt(point).axis,
      unit(minus(this.eye, at(this.model.seats, point).position)),
    );
  }

  /** A buried point can be seen from nowhere, so it shows through the nearer half of the board. */
  showsThrough(point: Point): boolean {
    const seat = at(this.model.seats, point);
    return isBuried(seat) && dot(seat.position, this.eye) >= 0;
  }

  /** The point that is seen along a ray, unless a buried one shows through nearer to the ray. */
  pick(direction: Vec): Point | null {
    const { seats } = this.model;
    const gap = (point: Point) =>
      length(flattened(minus(at(seats, point).position, this.eye), direction));
    const dots = [...seats.keys()].filter(
      (point) => this.showsThrough(point) && gap(point) < DOT_REACH * at(seats, point).radius,
    );
    const seen = this.seenAlong(direction);
    return (seen === null ? dots : [seen, ...dots]).sort((a, b) => gap(a) - gap(b))[0] ?? null;
  }

  /** The first stone that a ray meets, or else the visible point nearest to where it meets wood. */
  private seenAlong(direction: Vec): Point | null {
    const { seats, caster } = this.model;
    const hit = caster.firstHit(this.eye, direction);
    const depth = hit?.distance ?? Number.POSITIVE_INFINITY;
    const stone = this.firstStone(direction, depth);
    if (stone !== null) return stone;

    // A point on the outline can also be had from outside it: only just, if there is wood there.
    const grazed: { point: Point; gap: number }[] = [];
    for (const [point, { position, radius, sides }] of seats.entries()) {
      const way = minus(position, this.eye);
      if (dot(way, direction) > depth + radius) continue;
      const gap = length(flattened(way, direction));
      if (gap < (hit && sides !== "loose" ? 0.1 : 1) * radius) grazed.push({ point, gap });
    }
    const corners = (hit?.face.corners ?? []).map(({ point }) => ({
      point,
      gap: distance(at(seats, point).position, plus(this.eye, direction, depth)),
    }));
    const inOrder = [grazed, corners].flatMap((list) => list.sort((a, b) => a.gap - b.gap));
    return inOrder.find(({ point }) => this.sees(point))?.point ?? null;
  }

  /**
   * A direction from the board's middle in which to put the eye to see a point well: face on, clear
   * of whatever is in front of it, and not needlessly far round.
   */
  vantageOn(point: Point): Vec {
    const { position, radius } = at(this.model.seats, point);
    const now = unit(this.eye);
    const rated = [now, ...VANTAGES].map((direction) => {
      const sight = this.movedTo(direction);
      const merit = Math.min(0.88, sight.facing(point)) + 0.15 * dot(direction, now);
      return { direction, sight, merit };
    });
    rated.sort((a, b) => b.merit - a.merit);
    const hasRoom = ({ direction, sight }: (typeof rated)[number]) => {
      const above = plus(position, sight.restAt(point).axis, radius);
      const beside = tangents(direction).flatMap((side) => [side, scaled(side, -1)]);
      return (
        sight.facing(point) > EDGE_ON &&
        sight.sees(point) &&
        beside.every((side) => sight.reaches(plus(above, side, radius), radius))
      );
    };
    return (rated.find(hasRoom) ?? rated.find(({ sight }) => sight.sees(point)) ?? at(rated, 0))
      .direction;
  }

  private firstStone(direction: Vec, within: number): Point | null {
    this.rests ??= this.model.seats.flatMap((_, point) =>
      this.stones[point] ? [{ point, rest: this.restAt(point) }] : [],
    );
    let first: Point | null = null;
    let nearest = within;
    for (const { point, rest } of this.rests) {
      const met = meetStone(rest, this.eye, direction);
      if (met !== null && met < nearest) [first, nearest] = [point, met];
    }
    return first;
  }
}
