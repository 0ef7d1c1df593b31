/** The board by keyboard: a cursor on the arrow keys, and points typed by name. */
import { signal } from "@preact/signals";
import { sayInstead } from "../shell/announcer";
import { notify } from "../shell/notices";
import { t } from "../strings";
import { aimAt, dropAim, keyboardPoint } from "./aim";
import { columnOf, nearestOnGrid, pointName, pointNamed, rowOf } from "./grid";
import { activeSource, type BoardSource } from "./stage";
import type { BoardState, Point } from "./view";

const STEPS: Record<string, readonly [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LONGEST_ENTRY = 12;

/** What has been typed so far, in capitals. */
export const typed = signal("");

activeSource.subscribe(() => {
  typed.value = "";
});

export function describePoint(state: BoardState, point: Point): string {
  const at = pointName(state.grid, point);
  const [stone, owner] = [state.stones[point], state.territory?.[point]];
  if (stone) return (state.dead?.includes(point) ? t.spoken.deadStone : t.spoken.stone)(at, stone);
  if (owner) return t.spoken.territory(at, owner);
  const refused = state.ghost?.point === point && !state.ghost.legal;
  return refused ? t.spoken.forbidden(at) : t.spoken.empty(at);
}

function moveCursor(source: BoardSource, point: Point): void {
  aimAt(point, "keyboard");
  sayInstead(describePoint(source.state.value, point));
}

/** The first press only shows the cursor: at the last move, or else in the middle. */
function step(source: BoardSource, across: number, down: number): void {
  const { grid, lastMove } = source.state.value;
  const from = keyboardPoint.value;
  const middle = nearestOnGrid(grid, (grid.width - 1) / 2, (grid.height - 1) / 2);
  typed.value = "";
  if (from === null) moveCursor(source, lastMove ?? middle);
  else {
    const [column, row] = [columnOf(grid, from) + across, rowOf(grid, from) + down];
    moveCursor(source, nearestOnGrid(grid, column, row));
  }
}

function type(source: BoardSource, text: string): void {
  typed.value = text.toUpperCase().slice(0, LONGEST_ENTRY);
  const point = pointNamed(source.state.value.grid, typed.value);
  if (point === null) dropAim();
  else moveCursor(source, point);
}

function enter(source: BoardSource): void {
  const text = typed.value;
  typed.value = "";
  const point = text ? pointNamed(source.state.value.grid, text) : keyboardPoint.value;
  if (point !== null) source.pick?.(point, "keyboard");
  else if (text === t.board.passWord.toUpperCase() && source.pass) source.pass();
  else if (text) notify(t.board.noSuchPoint(text));
  else step(source, 0, 0);
}

/**
 * Acts on a key, and says whether it was the board's. Arrows and letters are the board's wherever
 * the focus is; Enter and Space only `onBoard`, as they also press buttons.
 */
export function pressOnBoard({ key, repeat }: KeyboardEvent, onBoard: boolean): boolean {
  const source = activeSource.value;
  if (!source?.pick) return false;
  const text = typed.value;
  const arrow = source.stepping ? undefined : STEPS[key];
  if (arrow) step(source, ...arrow);
  else if (/^\p{L}$/u.test(key) || (text && /^\d$/.test(key))) type(source, text + key);
  else if (key === "Backspace" && text) type(source, text.slice(0, -1));
  else if (key === "Escape" && onBoard) type(source, "");
  else if ((key !== "Enter" && key !== " ") || !onBoard) return false;
  else if (!repeat) enter(source);
  return true;
}
