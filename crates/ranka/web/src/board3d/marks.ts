/** The flat marks that a state calls for: last move, territory, markers, cursor, a refused ghost. */
import type { Vector3 } from "three";
import { isOnGrid } from "../board/grid";
import type { BoardState, Colour, Point, Tone } from "../board/view";
import { pointPosition, STONE_HALF_HEIGHT } from "./layout";
import type { MARK_SHAPES } from "./shaders/marks";
import { stoneCentre } from "./stones";

type Shape = (typeof MARK_SHAPES)[number];

export interface Mark {
  readonly centre: Vector3;
  readonly radius: number;
  readonly shape: Shape;
  /** 0xRRGGBB, as it shows on the screen: marks are not lit, so they read at any hour. */
  readonly paint: number;
}

const PAINT: Record<Colour, number> = { black: 0x17140f, white: 0xf8f5ec };
const TONES: Record<Exclude<Tone, "neutral">, readonly [onLight: number, onDark: number]> = {
  good: [0x0c8040, 0x4fd987],
  warning: [0xd65200, 0xffa63d],
  bad: [0xd0161e, 0xff5c55],
  info: [0x145fdb, 0x66b0ff],
};

export function marksOf(state: BoardState, offTrue: boolean): Mark[] {
  const { grid, stones, ghost } = state;
  const marks: Mark[] = [];
  const mark = (
    point: Point | null | undefined,
    shape: Shape,
    size: number,
    ink: Tone | Colour,
  ) => {
    if (point == null || !isOnGrid(grid, point)) return;
    const stone = stones[point];
    const raised = shape !== "cursor" && (stone || ghost?.point === point);
    const centre = stone && raised ? stoneCentre(grid, point, offTrue) : pointPosition(grid, point);
    centre.y = 0.02 + (raised ? 1.45 * STONE_HALF_HEIGHT : 0);
    const onDark = stone === "black" && shape !== "cursor";
    marks.push({ centre, radius: size, shape, paint: paintOf(ink, onDark) });
  };

  const dead = new Set(state.dead);
  const marked = new Set(state.markers?.map(({ point }) => point));
  state.territory?.forEach((owner, point) => {
    if (!owner || (stones[point] && !dead.has(point))) return;
    mark(point, "tile", 0.27, owner);
    marked.add(point);
  });
  const { lastMove } = state;
  if (lastMove != null && stones[lastMove] && !marked.has(lastMove)) {
    mark(lastMove, "ring", 0.23, "neutral");
  }
  for (const { point, shape, tone } of state.markers ?? []) mark(point, shape, 0.27, tone);
  if (ghost && !ghost.legal && !stones[ghost.point]) mark(ghost.point, "cross", 0.27, "bad");
  mark(state.cursor, "cursor", 0.56, "info");
  return marks;
}

function paintOf(ink: Tone | Colour, onDark: boolean): number {
  if (ink === "black" || ink === "white") return PAINT[ink];
  if (ink === "neutral") return onDark ? PAINT.white : PAINT.black;
  return TONES[ink][onDark ? 1 : 0];
}
