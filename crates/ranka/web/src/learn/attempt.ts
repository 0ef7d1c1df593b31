import { computed, signal } from "@preact/signals";
import type { Insight } from "../api/client";
import { describeError } from "../api/errors";
import type { TrialView } from "../api/generated";
import type { Point } from "../board/view";
import { type Lesson, trialOf } from "./lessons";

/** How long a wrong move stands before White answers it. */
const REPLY_MS = 600;

/** Where a lesson stands. A `refused` try leaves the board as it was, and may be followed by another. */
export interface Moment {
  readonly verdict: "open" | "refused" | "wrong" | "right";
  readonly view: TrialView;
  /** The moves that led here from the lesson's position, the refused one included. */
  readonly moves: readonly string[];
}

/** One lesson being tried, as often as it takes. */
export function openAttempt(lesson: Lesson, insight: Pick<Insight, "trial">, passed: () => void) {
  const moment = signal<Moment | null>(null);
  const problem = signal<string | null>(null);
  const helped = signal(false);
  const busy = signal(true);
  const judge = (moves: readonly string[]) => insight.trial(trialOf(lesson, moves));
  /** Counts the tries, so that the end of an earlier one cannot overwrite a later. */
  let tries = 0;

  async function run(work: (show: (next: Moment) => void) => Promise<void>) {
    const mine = ++tries;
    busy.value = true;
    problem.value = null;
    try {
      await work((next) => {
        if (mine === tries) moment.value = next;
      });
    } catch (error) {
      if (mine === tries) problem.value = describeError(error);
    }
    if (mine === tries) busy.value = false;
  }

  const restart = () =>
    run(async (show) => show({ verdict: "open", view: await judge([]), moves: [] }));

  const canPlay = computed(() => {
    const verdict = moment.value?.verdict;
    return !busy.value && (verdict === "open" || verdict === "refused");
  });

  async function play(point: Point) {
    const at = moment.value?.view.board.pointNames[point];
    if (!at || !canPlay.value) return;
    await run(async (show) => {
      const view = await judge([at]);
      if (lesson.isMet(view, point)) {
        show({ verdict: "right", view, moves: [at] });
        return passed();
      }
      if (view.illegal) return show({ verdict: "refused", view, moves: [at] });
      if (!lesson.punished) return show({ verdict: "wrong", view, moves: [at] });
      show({ verdict: "open", view, moves: [at] });
      const moves = [at, lesson.answer];
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      const [punished] = await Promise.all([judge(moves), pause]);
      show({ verdict: "wrong", view: punished, moves });
    });
  }

  return {
    lesson,
    moment: computed(() => moment.value),
    problem: computed(() => problem.value),
    helped: computed(() => helped.value),
    busy: computed(() => busy.value),
    canPlay,
    restart,
    play,
    /** Goes back to the start, with a right move marked. */
    help() {
      helped.value = true;
      return restart();
    },
  };
}

export type Attempt = ReturnType<typeof openAttempt>;
