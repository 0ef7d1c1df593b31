/** Where each stone lies: on the board, among the prisoners in a lid, or heaped in a bowl. */
import { Vector3 } from "three";
import { isOnGrid } from "../board/grid";
import type { BoardState, Colour, Grid, Point } from "../board/view";
import { LID_FLOOR } from "./furniture";
import { BOWL_HEIGHT, type Layout, pointPosition, STONE_HALF_HEIGHT } from "./layout";
import { hash, jitter } from "./random";

export const PLACES = ["board", "lid", "bowl"] as const;

export interface Stone {
  readonly centre: Vector3;
  /** The direction of its thickness. */
  readonly axis: Vector3;
  readonly colour: Colour;
  readonly place: (typeof PLACES)[number];
  /** From 0 to 1; chooses its figure and shade. */
  readonly seed: number;
  readonly opacity: number;
  /** The strength of its shadow. */
  readonly weight: number;
  /** The share of the light that reaches it past the stones above. */
  readonly exposure: number;
}

export const DEAD = { opacity: 0.48, weight: 0.12 };
export const ghostLook = (legal: boolean) => ({ opacity: legal ? 0.62 : 0.25, weight: 0 });

const SOLID = { axis: new Vector3(0, 1, 0), opacity: 1, weight: 1, exposure: 1 };

export const COLOURS: readonly Colour[] = ["black", "white"];

export function other(colour: Colour): Colour {
  return colour === "black" ? "white" : "black";
}

export function stoneCentre(grid: Grid, point: Point, offTrue: boolean): Vector3 {
  const centre = pointPosition(grid, point).setY(STONE_HALF_HEIGHT);
  if (!offTrue) return centre;
  // Across, there is little room before neighbours touch; rows leave more.
  return centre.add(new Vector3(jitter(point, 20) * 0.022, 0, jitter(point, 21) * 0.05));
}

export function boardStone(grid: Grid, point: Point, colour: Colour, offTrue: boolean): Stone {
  const centre = stoneCentre(grid, point, offTrue);
  return { ...SOLID, centre, colour, place: "board", seed: hash(point, 22) };
}

export function boardStones(state: BoardState, offTrue: boolean): Map<Point, Stone> {
  const dead = new Set(state.dead);
  const stones = new Map<Point, Stone>();
  state.stones.forEach((colour, point) => {
    if (!colour || !isOnGrid(state.grid, point)) return;
    const stone = boardStone(state.grid, point, colour, offTrue);
    stones.set(point, dead.has(point) ? { ...stone, ...DEAD } : stone);
  });
  return stones;
}

export function ghostStones({ ghost, grid, stones }: BoardState): Stone[] {
  if (!ghost || !isOnGrid(grid, ghost.point) || stones[ghost.point]) return [];
  const stone = boardStone(grid, ghost.point, ghost.colour, false);
  return [{ ...stone, ...ghostLook(ghost.legal) }];
}

/** Circles of stones, each as how many, how far out, how high, and how steeply they lean outwards. */
type Heap = readonly (readonly [count: number, radius: number, level: number, lean: number])[];

// biome-ignore format: one layer a line
const LID_HEAP: Heap = [
  [1, 0, 0, 0], [6, 1.02, 0, 0], [11, 1.92, 0.07, -0.25],
  [3, 0.6, 0.33, 0], [9, 1.52, 0.38, 0],
  [1, 0, 0.68, 0], [6, 1.02, 0.7, 0.15], [12, 2.08, 0.68, -0.2],
  [3, 0.6, 1.02, 0.15], [9, 1.58, 0.98, 0.25], [1, 0, 1.36, 0],
];
// biome-ignore format: one layer a line
const BOWL_HEAP: Heap = [
  [1, 0, -0.62, 0], [6, 0.9, -0.65, 0], [13, 1.8, -0.7, 0],
  [3, 0.56, -0.3, 0.1], [10, 1.52, -0.36, 0],
  [1, 0.1, 0.08, 0.2], [5, 0.98, -0.05, 0.26],
];

/** A small bowl or lid has no room for the outer circles. */
function fitted(shape: Heap, { bowlScale }: Layout): Heap {
  return bowlScale < 1 ? shape.filter(([, radius]) => radius < 1.2) : shape;
}

function heap(shape: Heap, base: Vector3, disorder: number, salt: number) {
  let index = 0;
  return shape.flatMap(([count, radius, level, lean], circle) =>
    Array.from({ length: count }, (_, step) => {
      const shake = (axis: number) => jitter(index, salt + axis) * disorder;
      index++;
      const angle = (step / count) * 2 * Math.PI + circle * 1.3 + salt;
      const outwards = new Vector3(Math.cos(angle), 0, Math.sin(angle));
      const offset = new Vector3(shake(1) * 0.3, level, shake(2) * 0.3);
      return {
        centre: offset.addScaledVector(outwards, radius).add(base),
        axis: new Vector3(shake(3), 1, shake(4)).addScaledVector(outwards, lean).normalize(),
        seed: hash(index, salt),
        level,
      };
    }),
  );
}

/** Every place in a player's lid, in the order it fills. Prisoners beyond these are not drawn. */
export function lidStones(layout: Layout, captor: Colour): Stone[] {
  const base = layout.lids[captor].clone();
  base.y += LID_FLOOR + STONE_HALF_HEIGHT;
  return heap(fitted(LID_HEAP, layout), base, 0.12, captor === "black" ? 30 : 40).map(
    ({ level: _, ...stone }) => ({
      ...SOLID,
      ...stone,
      colour: other(captor),
      place: "lid",
    }),
  );
}

export function bowlStones(layout: Layout, colour: Colour): Stone[] {
  const base = layout.bowls[colour].clone();
  base.y += BOWL_HEIGHT * layout.bowlScale - 0.2;
  return heap(fitted(BOWL_HEAP, layout), base, 0.3, colour === "black" ? 50 : 60).map(
    ({ level, ...stone }) => ({
      ...SOLID,
      ...stone,
      colour,
      place: "bowl",
      exposure: Math.min(1, 1.08 + level * 0.75),
    }),
  );
}
