/** Where a board's points are on the screen, as it is turned now. */
import { Quaternion, Vector2, Vector3 } from "three";
import type { Contents, Point } from "../board/view";
import type { Spot } from "../board/writing";
import type { Shot } from "./camera";
import type { Model } from "./model";
import { EDGE_ON, Sight } from "./sight";
import { at, minus, plus, tangents, unit, type Vec } from "./vec";
import type { Direction } from "./view";

/** In CSS pixels from the top left of the view. */
export interface Disc {
  readonly centre: Vector2;
  readonly radius: number;
}

const HEADINGS: Record<Direction, Vector2> = {
  left: new Vector2(-1, 0),
  right: new Vector2(1, 0),
  up: new Vector2(0, -1),
  down: new Vector2(0, 1),
};
/** A neighbour lies in a direction if the cosine of the angle between them is above this. */
const ROUGHLY = 0.2;
/** Nothing is written on a point that faces the eye less than this. */
const LEGIBLE = 0.18;

/** As large as fits in the top right corner beside the board, and never too small to read. */
export function farSideDisc(size: Vector2, boardRadius: number): Disc {
  const side = Math.min(size.x, size.y);
  const discOf = (radius: number) => ({
    centre: new Vector2(size.x - radius - 6, radius + 6),
    radius,
  });
  const middle = size.clone().divideScalar(2);
  let radius = Math.round(Math.min(105, 0.17 * side));
  while (radius > 0.1 * side && discOf(radius).centre.distanceTo(middle) < boardRadius + radius) {
    radius--;
  }
  return discOf(radius);
}

export class Screen {
  readonly sight: Sight;

  constructor(
    private readonly model: Model,
    stones: Contents["stones"],
    private readonly shot: Shot,
    /** In CSS pixels. */
    readonly size: Vector2,
    readonly farSide: Disc | null,
  ) {
    this.sight = new Sight(model, stones, shot.eye);
  }

  has(point: Point | null | undefined): point is Point {
    return point != null && this.model.seats[point] !== undefined;
  }

  pixelOf(position: Vec): Vector2 {
    const { lens, turn } = this.shot;
    const { x, y } = lens.placeOf(new Vector3(...position).applyQuaternion(turn));
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.size);
  }

  /** Whether it is visible or not. */
  pixelOfPoint(point: Point): Vector2 {
    return this.pixelOf(at(this.model.seats, point).position);
  }

  /** `margin` is the room, in CSS pixels, that it must have from the view's edges. */
  shows(point: Point, margin = 0): boolean {
    const pixel = this.pixelOfPoint(point);
    const { farSide, size } = this;
    if (Math.min(pixel.x, pixel.y, size.x - pixel.x, size.y - pixel.y) <= margin) return false;
    if (farSide && pixel.distanceTo(farSide.centre) <= farSide.radius + margin) return false;
    return this.sight.sees(point);
  }

  /** Where to write on a point, or on the stone there if `raised`. Null where wood hides it. */
  spotOf(point: Point, raised: boolean): Spot | null {
    if (!this.has(point)) return null;
    const { sight } = this;
    const { position } = at(this.model.seats, point);
    const { centre, axis, radius } = sight.restAt(point);
    const place = raised ? plus(centre, axis, 0.15 * radius) : position;
    const squash = sight.showsThrough(point) ? 1 : sight.facing(point);
    const inSight = () => sight.showsThrough(point) || sight.reaches(place, 0.05 * radius);
    if (squash < LEGIBLE || !inSight()) return null;
    const pixel = this.pixelOf(place);
    const [across] = tangents(unit(minus(sight.eye, place)));
    const angle = this.pixelOf(plus(place, axis, radius))
      .sub(pixel)
      .angle();
    return {
      x: pixel.x,
      y: pixel.y,
      radius: this.pixelOf(plus(place, across, radius)).distanceTo(pixel),
      slant: { squash, angle },
    };
  }

  showsWell(point: Point): boolean {
    return this.sight.facing(point) > EDGE_ON && this.shows(point, 8);
  }

  /** The place is normalised: -1 to 1, with y up. */
  pointAt(place: Vector2): Point | null {
    const { direction } = this.shot.lens.rayThrough(place);
    return this.sight.pick(direction.applyQuaternion(this.shot.turn.clone().invert()).toArray());
  }

  frontPoint(): Point | null {
    const middle = this.size.clone().divideScalar(2);
    const nearestFirst = this.model.seats
      .map((_, point) => ({ point, gap: this.pixelOfPoint(point).distanceTo(middle) }))
      .sort((a, b) => a.gap - b.gap);
    return nearestFirst.find(({ point }) => this.shows(point))?.point ?? null;
  }

  step(from: Point, direction: Direction): Point | null {
    let best: Point | null = null;
    let closest = ROUGHLY;
    for (const to of at(this.model.surface.neighbours, from)) {
      const likeness = this.heading(from, to).normalize().dot(HEADINGS[direction]);
      if (likeness > closest) [best, closest] = [to, likeness];
    }
    return best;
  }

  /** A line that goes round the back doubles back on the screen, so it is unfolded to face the eye. */
  private heading(from: Point, to: Point): Vector2 {
    const { sight, shot } = this;
    const [start, end] = [at(this.model.seats, from), at(this.model.seats, to)];
    const way = new Vector3(...minus(end.position, start.position));
    if (!sight.reaches(end.position, 0.01 * end.radius)) {
      const axis = new Vector3(...sight.restAt(from).axis);
      const towardsEye = new Vector3(...minus(shot.eye, start.position)).normalize();
      way.applyQuaternion(new Quaternion().setFromUnitVectors(axis, towardsEye));
    }
    const ahead = way.add(new Vector3(...start.position));
    return this.pixelOf(ahead.toArray()).sub(this.pixelOfPoint(from));
  }
}
