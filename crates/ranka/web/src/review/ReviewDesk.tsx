import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Review, ReviewedMove } from "../api/generated";
import { nodeAt } from "../game/tree";
import { t } from "../strings";
import { type DeskProps, useLayer } from "../study/desk";
import type { Study } from "../study/study";
import { Segments } from "../ui/fields";
import { analysedBoard } from "./analysedBoard";
import { Candidates } from "./Candidates";
import { AnalyserChoice, Basis, Controls, seenMoves } from "./Controls";
import { analyserFor, choices, learnEngines } from "./choices";
import { LastMove, Mistakes, Summary } from "./Findings";
import { Graph } from "./Graph";
import { GLANCE_VISITS, LIVE_VISITS, useLive } from "./live";
import { usePlayer } from "./playing";
import { fits, type Run, runFor } from "./running";
import { useShowing } from "./showing";
import { TryAgain } from "./TryAgain";
import "./review.css";

type Pane = keyof typeof t.review.pane;

const PANES = Object.entries(t.review.pane).map(([value, label]) => ({
  value: value as Pane,
  label,
}));

interface Props extends DeskProps {
  engine?: string;
  run: Run;
  review?: Review;
  pane: Pane;
  onPane(pane: Pane): void;
  onTry(move: ReviewedMove): void;
}

/** How many of the main line's moves lead to the position on show, or to its variation. */
function playedOf({ moves }: Review, study: Study): number {
  const path = new Set(study.line.value.slice(0, study.depth.value + 1));
  return moves.findLastIndex(({ node }) => path.has(node)) + 1;
}

function Analysing({ game, study, engine, run, review, pane, onPane, onTry }: Props) {
  const { board } = game;
  const node = study.current.value;
  const on = choices.value;
  const seen = review ? seenMoves(review) : 0;
  const shown = review && (seen > 0 || run.running.value) ? review : undefined;
  const move = shown?.moves.find((move) => move.node === node);
  const isHeldBack = run.running.value && seen < (review?.moves.length ?? 1);
  const limit = on.live && !isHeldBack ? LIVE_VISITS : on.live || on.territory ? GLANCE_VISITS : 0;
  const { live, retry } = useLive(game, node, engine, limit);
  const { analysis } = live;
  const showing = useShowing(useMemo(() => ({}), [game.nodes, node]));
  const player = usePlayer({ game, study });
  const panes = useRef<HTMLDivElement>(null);
  function openPane(pane: Pane) {
    onPane(pane);
    // On a small screen it opens below the fold.
    requestAnimationFrame(() => panes.current?.scrollIntoView({ block: "nearest" }));
  }
  useLayer(
    useMemo(
      () => analysedBoard({ game, study, move, analysis, on, showing, player }),
      [game, study, node, move, analysis, on, showing.shown, showing.pinned, player],
    ),
  );
  const problem = run.problem.value;
  // An engine says whether it can analyse once it has been started.
  useEffect(() => void learnEngines(), [problem, live.problem]);
  return (
    <>
      {shown && (
        <Graph
          review={shown}
          played={playedOf(shown, study)}
          onSeek={(played) => study.goTo(shown.moves[played - 1]?.node ?? 0)}
        />
      )}
      {shown && <LastMove board={board} move={move} showing={showing} onTry={onTry} />}
      <Controls game={game} run={run} review={review} />
      {problem && (
        <p class="problem small" role="alert">
          {problem}
        </p>
      )}
      <div ref={panes} class="review-panes">
        {shown && (
          <Segments label={t.review.panes} value={pane} options={PANES} onChange={openPane} />
        )}
        {(!shown || pane === "moves") && (
          <Candidates {...{ board, live, showing, isHeldBack }} onRetry={retry} />
        )}
        {shown && pane === "mistakes" && (
          <Mistakes board={board} review={shown} node={node} onVisit={study.goTo} onTry={onTry} />
        )}
        {shown && pane === "summary" && <Summary review={shown} />}
      </div>
      {shown && <Basis game={game} review={shown} />}
      <AnalyserChoice game={game} engine={engine} />
    </>
  );
}

function Desk({ game, study, engine }: DeskProps & { engine?: string }) {
  const run = runFor(game.id, engine);
  useEffect(run.refresh, [run, game.seq, game.nodes]);
  const latest = run.latest.value;
  const review = useMemo(() => (latest && fits(latest, game) ? latest : undefined), [latest, game]);
  const [pane, setPane] = useState<Pane>("moves");
  const [trying, setTrying] = useState<{ move: ReviewedMove; from: number; seq: number }>();
  const isTrying = trying?.from === study.current.value && trying.seq === game.seq;
  useEffect(() => {
    if (trying && !isTrying) setTrying(undefined);
  }, [trying, isTrying]);

  function tryAgain(move: ReviewedMove) {
    const from = nodeAt(game.nodes, move.node).parent ?? 0;
    study.goTo(from);
    setTrying({ move, from, seq: game.seq });
  }

  if (isTrying) {
    const { move } = trying;
    return <TryAgain {...{ game, move, engine }} onDone={() => study.goTo(move.node)} />;
  }
  const parts = { game, study, engine, run, review, pane };
  return <Analysing {...parts} onPane={setPane} onTry={tryAgain} />;
}

/** Live analysis of the position on show, and a review of the whole game. */
export function ReviewDesk({ game, study }: DeskProps) {
  const engine = analyserFor(game);
  useEffect(() => void (engine === null && learnEngines()), [engine]);
  if (game.you.aidsOff) return <p class="muted">{t.aids.off}</p>;
  if (game.goal === "capture") return <p class="muted">{t.review.captureGo}</p>;
  if (engine === null) return <p class="muted">{t.common.loading}</p>;
  return (
    <div class="review">
      <Desk game={game} study={study} engine={engine} />
    </div>
  );
}
