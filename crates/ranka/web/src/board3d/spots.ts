import { type Vector2, Vector3 } from "three";
import { isOnGrid } from "../board/grid";
import type { BoardState, Point } from "../board/view";
import type { Spot } from "../board/writing";
import { pointPosition, STONE_HALF_HEIGHT, STONE_RADIUS } from "./layout";
import type { Lens } from "./lens";
import { stoneCentre } from "./stones";

/** Where to write on each point, or on the stone there, in a picture of `size` CSS pixels. */
export function spotsOn(state: BoardState, lens: Lens, size: Vector2, offTrue: boolean) {
  const { grid, stones, ghost } = state;
  const right = new Vector3().setFromMatrixColumn(lens.matrixWorld, 0).setLength(STONE_RADIUS);
  return (point: Point): Spot | null => {
    if (!isOnGrid(grid, point)) return null;
    const centre = stones[point] ? stoneCentre(grid, point, offTrue) : pointPosition(grid, point);
    if (stones[point] || ghost?.point === point) centre.setY(1.35 * STONE_HALF_HEIGHT);
    const place = lens.placeOf(centre);
    const squash = Math.max(0, lens.position.clone().sub(centre).normalize().y);
    return {
      x: ((1 + place.x) / 2) * size.x,
      y: ((1 - place.y) / 2) * size.y,
      radius: (Math.abs(lens.placeOf(centre.add(right)).x - place.x) / 2) * size.x,
      slant: { squash, angle: Math.PI / 2 },
    };
  };
}
