import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Place } from "../api/client";
import { ClientError, describeError } from "../api/errors";

const RETRY_MS = 4000;

/** One state of one node of a game, and for a preview the name of a point. */
export interface Question {
  readonly id: string;
  readonly seq: number;
  readonly node: number;
  readonly at?: string;
}

export interface Asked<T> {
  readonly answer?: T;
  readonly problem?: string;
}

const keyOf = (question: Question | null) =>
  question && `${question.id} ${question.seq} ${question.node} ${question.at}`;

/**
 * The answer to the present question and never to another: null with no question, and empty
 * while waiting. It asks once a question has stood for `delayMs`, and only while it is watched.
 */
export function keepAsking<T extends { seq: number }>(
  question: () => Question | null,
  ask: (place: Place, at: string) => Promise<T>,
  delayMs: number,
): ReadonlySignal<Asked<T> | null> {
  const current = computed(question);
  const key = computed(() => keyOf(current.value));

  function pursue() {
    const asked = key.value;
    const wanted = current.peek();
    if (!wanted || (latest.peek().key === asked && latest.peek().answer)) return;
    const { id, node, seq, at = "" } = wanted;
    const abort = new AbortController();
    let timer = setTimeout(send, delayMs);
    async function send() {
      try {
        const answer = await ask({ id, node, signal: abort.signal }, at);
        // With another `seq` the game has moved on, and its new view will bring a new question.
        if (!abort.signal.aborted && answer.seq === seq) latest.value = { key: asked, answer };
      } catch (error) {
        const takenBack = error instanceof ClientError && error.code === "not-found";
        if (abort.signal.aborted || takenBack) return;
        latest.value = { key: asked, problem: describeError(error) };
        timer = setTimeout(send, RETRY_MS);
      }
    }
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }

  let starting: ReturnType<typeof setTimeout> | undefined;
  let stop: (() => void) | undefined;
  const latest = signal<Asked<T> & { key?: string | null }>(
    {},
    {
      watched() {
        // Not at once: the watcher is in the middle of working out its own value.
        starting = setTimeout(() => {
          stop = effect(pursue);
        });
      },
      unwatched() {
        clearTimeout(starting);
        stop?.();
      },
    },
  );

  return computed(() => {
    const last = latest.value;
    if (key.value === null) return null;
    return last.key === key.value ? last : {};
  });
}
