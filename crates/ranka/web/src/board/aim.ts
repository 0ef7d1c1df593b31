/**
 * The point that the player is aiming at, by whatever means. Screens hear only of hovering and
 * picking, so each of them works by mouse, by finger and by keyboard.
 */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { activeSource } from "./stage";
import type { Ghost, Point, PointerKind, ViewEvents } from "./view";

interface Aim {
  readonly point: Point;
  readonly by: PointerKind | "keyboard";
}

const aim = signal<Aim | null>(null);

const ghost = computed((): Ghost | null => {
  const shown = activeSource.value?.state.value.ghost;
  return shown && shown.point === aim.value?.point ? shown : null;
});

/** The point of the ghost stone that a finger has put down, and may now confirm. */
export const heldPoint = computed(() =>
  aim.value?.by === "touch" && ghost.value?.legal ? ghost.value.point : null,
);

export const keyboardPoint = computed(() =>
  aim.value?.by === "keyboard" ? aim.value.point : null,
);

/** A mouse has a pointer of its own. */
export const cursor = computed(() => keyboardPoint.value ?? heldPoint.value);

export function aimAt(point: Point | null, by: Aim["by"]): void {
  batch(() => {
    aim.value = point === null ? null : { point, by };
    activeSource.value?.hover?.(point);
  });
}

export const dropAim = () => aimAt(null, "mouse");

export function confirmHeld(): void {
  const point = heldPoint.value;
  if (point === null) return;
  batch(() => {
    activeSource.value?.pick?.(point, "touch");
    dropAim();
  });
}

/** Only placing a stone waits for a confirmation: anything else that a tap does is easily undone. */
function tap(point: Point): void {
  if (point === heldPoint.value) confirmHeld();
  else {
    aimAt(point, "touch");
    if (heldPoint.value === null) activeSource.value?.pick?.(point, "touch");
  }
}

export const pointerEvents: ViewEvents = {
  hover(point) {
    if (point !== null || aim.value?.by === "mouse") aimAt(point, "mouse");
  },
  pick(point, pointer) {
    if (pointer === "touch") return tap(point);
    aimAt(point, "mouse");
    activeSource.value?.pick?.(point, pointer);
  },
  dragGhost(point) {
    // A ghost dragged over a stone would vanish from under the finger.
    if (!activeSource.value?.state.value.stones[point]) aimAt(point, "touch");
  },
};

activeSource.subscribe(() => {
  aim.value = null;
});

// A finger's ghost is for one turn: after a pass or an undo it must not wait there to be confirmed.
let before: Ghost | null = null;
effect(() => {
  const [was, now] = [before, ghost.value];
  before = now;
  const stayed = aim.value?.by === "touch" && aim.value.point === was?.point;
  if (stayed && now?.colour !== was?.colour) untracked(dropAim);
});
