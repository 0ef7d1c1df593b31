/** A review of a whole game: batch after batch, for as long as the page is open. */
import { batch, computed, signal } from "@preact/signals";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { GameView, Review } from "../api/generated";
import type { Reviewing } from "../api/reviewing";
import { say } from "../shell/announcer";
import { t } from "../strings";
import { patiently } from "./patience";
import { shelve, shelved } from "./shelf";

const USUAL_VISITS = 100;
export const DEEPEST_VISITS = 1600;

/** Whether a review's moves stand where it says. An edit may renumber the nodes. */
export function fits(review: Review, { nodes }: Pick<GameView, "nodes">): boolean {
  const isThere = ({ node, number, colour, point }: Review["moves"][number]) => {
    const { move, moveNumber } = nodes[node] ?? {};
    return moveNumber === number && move?.colour === colour && move.point === point;
  };
  return review.moves.every(isThere);
}

export function openRun(id: string, engine?: string, api: Pick<Reviewing, "review"> = client) {
  const key = `${id} ${engine ?? ""}`;
  const before = shelved(key);
  let notes = before?.notes ?? [];
  const visits = signal(before?.visits ?? USUAL_VISITS);
  const running = signal(before?.running === true);
  const latest = signal<Review | null>(null);
  const problem = signal<string | null>(null);
  let abort = new AbortController();

  const keep = () => shelve({ key, notes, visits: visits.peek(), running: running.peek() });

  async function work(signal: AbortSignal) {
    const ask = (visits?: number) =>
      patiently(() => api.review(id, { engine, notes, visits }, signal), signal);
    latest.value = await ask();
    while (running.peek()) {
      const review = await ask(visits.peek());
      notes = review.notes;
      batch(() => {
        latest.value = review;
        running.value = review.settled < review.moves.length;
      });
      keep();
      if (!running.peek()) say(t.review.finished);
    }
  }

  /** Reads the record again, and goes on if it was under way. */
  function refresh() {
    abort.abort();
    abort = new AbortController();
    const { signal } = abort;
    work(signal).catch((error) => {
      if (signal.aborted) return;
      problem.value = describeError(error);
      if (running.peek()) stop();
    });
  }

  function stop() {
    abort.abort();
    running.value = false;
    keep();
  }

  function start(aim = visits.peek()) {
    batch(() => {
      visits.value = aim;
      running.value = true;
      problem.value = null;
    });
    keep();
    refresh();
  }

  return {
    /** Check it with `fits` before showing it. */
    latest: computed(() => latest.value),
    visits: computed(() => visits.value),
    running: computed(() => running.value),
    problem: computed(() => problem.value),
    refresh,
    start,
    stop,
    /** Leaves it on the shelf as it is. */
    close: () => abort.abort(),
  };
}

export type Run = ReturnType<typeof openRun>;

let current: { id: string; engine?: string; run: Run } | undefined;

/** One review runs at a time, and goes on behind the other tabs. */
export function runFor(id: string, engine?: string): Run {
  if (current?.id !== id || current.engine !== engine) {
    current?.run.close();
    current = { id, engine, run: openRun(id, engine) };
  }
  return current.run;
}
