import { sameGrid } from "./grid";
import type { BoardState, Colour, Contents, Point } from "./view";

export interface Move {
  readonly point: Point;
  readonly captured: readonly Point[];
  readonly captor: Colour;
}

/** The one move that leads from one state to the next; null for an undo, a jump or a new board. */
export function moveBetween(before: BoardState, after: BoardState): Move | null {
  return sameGrid(before.grid, after.grid) ? moveOnOneBoard(before, after) : null;
}

export function moveOnOneBoard(before: Contents, after: Contents): Move | null {
  const changed = [...after.stones.keys()].filter(
    (point) => after.stones[point] !== before.stones[point],
  );
  const [point, ...alsoAdded] = changed.filter((point) => after.stones[point]);
  if (point === undefined || alsoAdded.length > 0 || point !== after.lastMove) return null;
  const captor = after.stones[point];
  const captured = changed.filter((point) => !after.stones[point]);
  if (!captor || captured.some((point) => before.stones[point] === captor)) return null;
  // Undoing a ko capture looks just like making one, except that a prisoner goes back.
  const victim = captor === "black" ? "white" : "black";
  const taken = ({ prisoners }: Contents) => prisoners?.[victim] ?? 0;
  return taken(after) < taken(before) ? null : { point, captured, captor };
}
