import { computed, signal } from "@preact/signals";
import { describePoint } from "../board/keys";
import type { BoardSource } from "../board/stage";
import type { BoardState, Colour, Marker, Point } from "../board/view";
import { say, sayInstead } from "../shell/announcer";
import { t } from "../strings";
import { change, position, work } from "./draft";
import { nextStone, type Position, undone, withStone } from "./position";

/** The clean board of a photo, and the changes that can be made to it. */
export function photoBoard(first: Position) {
  // For the moment between a new photo's arrival and this board's leaving.
  const shown = computed(() => position.value ?? first);
  const pointed = signal<Point | null>(null);
  const checking = signal(false);
  const asked = computed(() => (checking.value ? (shown.value.doubtful[0] ?? null) : null));

  const state = computed((): BoardState => {
    const { size, stones, doubtful } = shown.value;
    return {
      grid: { width: size, height: size, starPoints: work.value?.starPoints ?? [] },
      stones,
      markers: doubtful.map((point): Marker => ({ point, shape: "ring", tone: "bad" })),
      cursor: asked.value,
    };
  });

  function put(point: Point, stone: Colour | null) {
    change((before) => withStone(before, point, stone));
    if (asked.value === null) checking.value = false;
    sayInstead(describePoint(state.value, point));
  }

  function cycle(point: Point) {
    // A tap may only be on its way to the right colour, so the next question must not take over.
    checking.value = false;
    put(point, nextStone(shown.value.stones[point] ?? null));
  }

  const source: BoardSource = {
    state,
    help: t.photo.keys,
    hover: (point) => {
      pointed.value = point;
    },
    pick: cycle,
  };

  const lastCorrected = computed(() => shown.value.corrected.findLast((at) => at !== null) ?? null);
  return {
    source,
    shown,
    pointed,
    checking,
    asked,
    put,
    cycle,
    canUndo: computed(() => lastCorrected.value !== null),
    undo() {
      const point = lastCorrected.value;
      if (point === null) return;
      change(undone);
      sayInstead(describePoint(state.value, point));
    },
    rotate() {
      pointed.value = null;
      change((before) => ({ ...before, turns: (before.turns + 1) % 4 }));
      say(t.photo.rotated);
    },
  };
}

export type PhotoBoard = ReturnType<typeof photoBoard>;
