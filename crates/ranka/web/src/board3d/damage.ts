/** Finds the part of the picture that a change touches, so that only that part is drawn again. */
import { Box2, Box3, type Camera, Vector2, Vector3 } from "three";
import type { Grid, Point } from "../board/view";
import type { Daylight } from "./daylight";
import { type Layout, pointPosition } from "./layout";
import type { Mark } from "./marks";
import { CONTACT_RADIUS } from "./shaders/stones";
import type { Stone } from "./stones";

/** Remembers a set of things, to tell which came or went since the last time. */
export class Differences<T> {
  private known = new Map<string, T>();

  constructor(private readonly describe: (thing: T) => readonly number[]) {}

  update(things: readonly T[]): T[] {
    const before = this.known;
    const after = new Map(things.map((thing) => [this.describe(thing).join(), thing]));
    this.known = after;
    const gone = [...before].filter(([key]) => !after.has(key));
    const come = [...after].filter(([key]) => !before.has(key));
    return [...gone, ...come].map(([, thing]) => thing);
  }
}

function around(centre: Vector3, across: number, up: number): Box3 {
  return new Box3().setFromCenterAndSize(centre, new Vector3(across, up, across).multiplyScalar(2));
}

export function markReach({ centre, radius }: Mark): Box3 {
  return around(centre, radius * 1.5, 0);
}

export function tintReach(grid: Grid, point: Point): Box3 {
  return around(pointPosition(grid, point), 1.1, 0);
}

/** The stone, the neighbours that it dims, and its shadow. */
export function stoneReach(stone: Stone, light: Daylight, layout: Layout): Box3 {
  if (stone.weight === 0) return around(stone.centre, 0.55, 0.25);
  const drop = stone.centre.y + 0.3 - (stone.place === "board" ? 0 : layout.groundY);
  const length = drop / light.direction.y;
  const tip = stone.centre.clone().addScaledVector(light.direction, -length);
  tip.y += 0.3;
  // Off the board the shadow map is coarse, and a stone sways the blur well beyond itself.
  const blur = stone.place === "board" ? 0.4 : 3;
  return around(stone.centre, CONTACT_RADIUS + 0.5, 0.4).union(around(tip, 0.5 + blur, 0.4));
}

/** In normalised screen coordinates. */
export function screenBounds(boxes: readonly Box3[], lens: Camera): Box2 {
  const bounds = new Box2();
  for (const { min, max } of boxes) {
    for (let corner = 0; corner < 8; corner++) {
      const pick = (bit: number) => (corner & bit ? max : min);
      const { x, y } = new Vector3(pick(1).x, pick(2).y, pick(4).z).project(lens);
      bounds.expandByPoint(new Vector2(x, y));
    }
  }
  return bounds;
}
