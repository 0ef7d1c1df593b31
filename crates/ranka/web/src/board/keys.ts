/** The board by keyboard: a cursor on the arrow keys, points typed by name, and moving the view. */
import { signal } from "@preact/signals";
import { sayInstead } from "../shell/announcer";
import { notify } from "../shell/notices";
import { t } from "../strings";
import type { Direction } from "../surface3d/view";
import { aimAt, dropAim, keyboardPoint } from "./aim";
import { placeName, pointTyped } from "./forms";
import { activeSource, type BoardSource } from "./stage";
import type { Steering } from "./steering";
import type { Point, ScreenState } from "./view";

const ARROWS: Record<string, Direction> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};
const ZOOM_STEP = 1.25;
/** On many keyboards + is = with Shift held. */
const ZOOMS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const ROLLS: Record<string, number> = { "<": -1, ">": 1 };
const LONGEST_ENTRY = 12;

/** On a grid a point's name starts with a letter, so a digit is free. On a surface it is not. */
export const switchKey = (onSurface: boolean) => (onSurface ? "/" : "3");

/** What has been typed so far, in capitals. */
export const typed = signal("");

activeSource.subscribe(() => {
  typed.value = "";
});

export function describePoint(state: ScreenState, point: Point): string {
  const at = placeName(state, point);
  const [stone, owner] = [state.stones[point], state.territory?.[point]];
  if (stone) return (state.dead?.includes(point) ? t.spoken.deadStone : t.spoken.stone)(at, stone);
  if (owner) return t.spoken.territory(at, owner);
  const refused = state.ghost?.point === point && !state.ghost.legal;
  return refused ? t.spoken.forbidden(at) : t.spoken.empty(at);
}

function moveCursor(source: BoardSource, point: Point | null): void {
  if (point === null) return;
  aimAt(point, "keyboard");
  sayInstead(describePoint(source.state.value, point));
}

/** The first press only shows the cursor. */
function step(source: BoardSource, steering: Steering, direction: Direction): void {
  const state = source.state.value;
  const from = keyboardPoint.value;
  typed.value = "";
  moveCursor(source, from === null ? steering.start(state) : steering.step(state, from, direction));
}

function type(source: BoardSource, text: string): void {
  typed.value = text.toUpperCase().slice(0, LONGEST_ENTRY);
  const point = pointTyped(source.state.value, typed.value);
  if (point === null) dropAim();
  else moveCursor(source, point);
}

function enter(source: BoardSource, steering: Steering): void {
  const text = typed.value;
  typed.value = "";
  const point = text ? pointTyped(source.state.value, text) : keyboardPoint.value;
  if (point !== null) source.pick?.(point, "keyboard");
  else if (text === t.board.passWord.toUpperCase() && source.pass) source.pass();
  else if (text) notify(t.board.noSuchPoint(text));
  else moveCursor(source, steering.start(source.state.value));
}

/** Turns, slides or zooms, and says whether the key was one for that. */
function moveView({ key, shiftKey }: KeyboardEvent, steering: Steering, onSurface: boolean) {
  const [arrow, factor, way] = [ARROWS[key], ZOOMS[key], ROLLS[key]];
  if (arrow && shiftKey && onSurface && steering.drag) sayInstead(steering.drag(arrow));
  else if (factor && steering.zoom) {
    steering.zoom(factor);
    sayInstead(factor > 1 ? t.spoken.zoomedIn : t.spoken.zoomedOut);
  } else if (way && steering.roll) {
    steering.roll(way);
    sayInstead(way > 0 ? t.spoken.rolledRight : t.spoken.rolledLeft);
  } else return false;
  return true;
}

/**
 * Acts on a key, and says whether it was the board's. Arrows and letters are the board's wherever
 * the focus is; Enter and Space only `onBoard`, as they also press buttons.
 */
export function pressOnBoard(event: KeyboardEvent, steering: Steering, onBoard: boolean): boolean {
  const { key, repeat } = event;
  const source = activeSource.value;
  if (!source) return false;
  const onSurface = !!source.state.value.surface;
  if (moveView(event, steering, onSurface)) return true;
  if (!source.pick) return false;
  const text = typed.value;
  const arrow = source.stepping ? undefined : ARROWS[key];
  const isOfName = /^\p{L}$/u.test(key) || (/^\d$/.test(key) && (onSurface || text));
  if (arrow) step(source, steering, arrow);
  else if (isOfName) type(source, text + key);
  else if (key === "Backspace" && text) type(source, text.slice(0, -1));
  else if (key === "Escape" && onBoard) type(source, "");
  else if ((key !== "Enter" && key !== " ") || !onBoard) return false;
  else if (!repeat) enter(source, steering);
  return true;
}
