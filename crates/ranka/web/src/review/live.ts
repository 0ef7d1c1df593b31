/** The engine's opinion of the position on show, deeper for as long as one stays there. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import type { Analysis, GameView } from "../api/generated";
import { patiently, pause } from "./patience";

export const GLANCE_VISITS = 24;
export const LIVE_VISITS = 2000;
/** A server that has not kept the search begins again, so each step is about twice the last. */
const STEPS = [GLANCE_VISITS, 64, 150, 300, 600, 1200, LIVE_VISITS];
/** A game that is being skimmed asks for nothing. */
const REST_MS = 120;
const POSITIONS_KEPT = 400;

export interface Live {
  readonly analysis?: Analysis;
  /** It will go no deeper. */
  readonly isFinal?: boolean;
  readonly problem?: string;
}

/** With a `limit` of 0 it asks nothing. What it returns is never of another node or an older tree. */
export function useLive(game: GameView, node: number, engine: string | undefined, limit: number) {
  const { id, seq, nodes } = game;
  const known = useMemo(() => new Map<number, Live>(), [id, seq, nodes, engine]);
  const [, redraw] = useState({});
  const [tries, setTries] = useState(0);

  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;
    function keep(live: Live) {
      if (known.size >= POSITIONS_KEPT) known.clear();
      known.set(node, live);
      redraw({});
    }
    async function deepen() {
      await pause(REST_MS, signal);
      for (const visits of STEPS.filter((visits) => visits <= limit)) {
        const had = known.get(node);
        if (had?.isFinal || visits <= (had?.analysis?.visits ?? 0)) continue;
        const ask = () => client.analysis({ id, node, signal }, visits, engine);
        const analysis = await patiently(ask, signal);
        // The game has moved on, and its new view will bring a new question.
        if (analysis.seq !== seq) return;
        keep({ analysis, isFinal: analysis.visits < visits || analysis.visits >= LIVE_VISITS });
      }
    }
    deepen().catch((error) => {
      const isGone = error instanceof ClientError && error.code === "not-found";
      if (!signal.aborted && !isGone) keep({ problem: describeError(error) });
    });
    return () => abort.abort();
  }, [known, node, limit, tries]);

  function retry() {
    known.delete(node);
    setTries(tries + 1);
  }
  const live: Live = known.get(node) ?? {};
  return { live, retry };
}
