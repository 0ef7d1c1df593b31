import { Plane, Ray, Vector3 } from "three";
import type { BoardState, Point } from "../board/view";
import { nearestPoint, pointPosition, STONE_HALF_HEIGHT, STONE_RADIUS } from "./layout";

const BOARD_TOP = new Plane(new Vector3(0, 1, 0), 0);
/** Scales a stone into a ball of radius one. */
const TO_BALL = new Vector3(1 / STONE_RADIUS, 1 / STONE_HALF_HEIGHT, 1 / STONE_RADIUS);

function hitBoardTop(ray: Ray): Vector3 | null {
  return ray.intersectPlane(BOARD_TOP, new Vector3());
}

/** The first stone that the ray meets, or else the point nearest to where it meets the wood. */
export function pickPoint(ray: Ray, { grid, stones }: BoardState): Point | null {
  const scaled = new Ray(
    ray.origin.clone().multiply(TO_BALL),
    ray.direction.clone().multiply(TO_BALL).normalize(),
  );
  let first: Point | null = null;
  let firstDistance = Number.POSITIVE_INFINITY;
  for (let point = 0; point < grid.width * grid.height; point++) {
    if (!stones[point]) continue;
    const centre = pointPosition(grid, point).setY(STONE_HALF_HEIGHT).multiply(TO_BALL);
    const distance = centre.distanceToSquared(scaled.origin);
    if (distance < firstDistance && scaled.distanceSqToPoint(centre) <= 1) {
      first = point;
      firstDistance = distance;
    }
  }
  if (first !== null) return first;
  const hit = hitBoardTop(ray);
  return hit && nearestPoint(grid, hit.x, hit.z);
}
