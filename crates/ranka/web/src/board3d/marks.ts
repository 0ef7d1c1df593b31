/** The flat marks that a state calls for: last move, territory, markers, cursor, a refused ghost. */
import type { Vector3 } from "three";
import { isOnGrid } from "../board/grid";
import type { BoardState, Colour, Contents, Point, Tone } from "../board/view";
import { writtenPoints } from "../board/writing";
import { pointPosition, STONE_HALF_HEIGHT } from "./layout";
import { MARK_SHAPES } from "./shaders/marks";
import { stoneCentre } from "./stones";

type Shape = (typeof MARK_SHAPES)[number];

export interface Marking {
  readonly point: Point;
  /** On the stone or the ghost that stands there, rather than on the wood. */
  readonly raised: boolean;
  readonly radius: number;
  readonly shape: Shape;
  /** 0xRRGGBB, as it shows on the screen: marks are not lit, so they read at any hour. */
  readonly paint: number;
}

export interface Mark extends Marking {
  readonly centre: Vector3;
}

const PAINT: Record<Colour, number> = { black: 0x17140f, white: 0xf8f5ec };
const TONES: Record<Exclude<Tone, "neutral">, readonly [onLight: number, onDark: number]> = {
  good: [0x0c8040, 0x4fd987],
  warning: [0xd65200, 0xffa63d],
  bad: [0xd0161e, 0xff5c55],
  info: [0x145fdb, 0x66b0ff],
};

export function marksOf(state: BoardState, offTrue: boolean): Mark[] {
  const { grid, stones } = state;
  const onGrid = markingsOf(state).filter(({ point }) => isOnGrid(grid, point));
  return onGrid.map((marking) => {
    const { point, raised } = marking;
    const onStone = raised && stones[point];
    const centre = onStone ? stoneCentre(grid, point, offTrue) : pointPosition(grid, point);
    return { ...marking, centre: centre.setY(0.02 + (raised ? 1.45 * STONE_HALF_HEIGHT : 0)) };
  });
}

/** Stands for a stone that cannot itself be seen. */
export function tokenOf({ point, colour }: { point: Point; colour: Colour }): Marking {
  return { point, raised: true, radius: 0.6, shape: "dot", paint: PAINT[colour] };
}

/** Stands for a point that cannot itself be seen. */
export function pinOf(point: Point): Marking {
  return { point, raised: false, radius: 0.25, shape: "dot", paint: TONES.info[0] };
}

/** The shader's `aPaint`. */
export function paintRow({ paint, shape }: Marking): number[] {
  return [...[16, 8, 0].map((shift) => ((paint >> shift) & 255) / 255), MARK_SHAPES.indexOf(shape)];
}

export function markingsOf(state: Contents): Marking[] {
  const { stones, ghost } = state;
  const marks: Marking[] = [];
  const mark = (
    point: Point | null | undefined,
    shape: Shape,
    size: number,
    ink: Tone | Colour,
  ) => {
    if (point == null) return;
    const stone = stones[point];
    const raised = shape !== "cursor" && (Boolean(stone) || ghost?.point === point);
    const onDark = stone === "black" && shape !== "cursor";
    marks.push({ point, raised, radius: size, shape, paint: paintOf(ink, onDark) });
  };

  const dead = new Set(state.dead);
  const written = writtenPoints(state);
  const markers = state.markers?.filter(({ point }) => !written.has(point)) ?? [];
  const marked = new Set([...written, ...markers.map(({ point }) => point)]);
  state.territory?.forEach((owner, point) => {
    if (!owner || written.has(point) || (stones[point] && !dead.has(point))) return;
    mark(point, "tile", 0.27, owner);
    marked.add(point);
  });
  const { lastMove } = state;
  if (lastMove != null && stones[lastMove] && !marked.has(lastMove)) {
    mark(lastMove, "ring", 0.23, "neutral");
  }
  for (const { point, shape, tone } of markers) mark(point, shape, 0.27, tone);
  if (ghost && !ghost.legal && !stones[ghost.point]) mark(ghost.point, "cross", 0.27, "bad");
  mark(state.cursor, "cursor", 0.56, "info");
  return marks;
}

function paintOf(ink: Tone | Colour, onDark: boolean): number {
  if (ink === "black" || ink === "white") return PAINT[ink];
  if (ink === "neutral") return onDark ? PAINT.white : PAINT.black;
  return TONES[ink][onDark ? 1 : 0];
}
