import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { GameView, Judgement, ReviewedMove } from "../api/generated";
import type { Marker, Point, ScreenState } from "../board/view";
import { t } from "../strings";
import { type Layer, useLayer } from "../study/desk";
import { Button } from "../ui/Button";
import { withVariation } from "./drawing";
import { firstPoint, isClearlyLess, isFlawed, lossText, placeText } from "./figures";

type Stage =
  | { name: "open"; remark?: string }
  | { name: "judging"; point: Point | null }
  | { name: "judged"; judgement: Judgement }
  | { name: "revealed" };

interface Props {
  game: GameView;
  /** The mistake. The board shows the position before it. */
  move: ReviewedMove;
  engine?: string;
  onDone(): void;
}

function verdict({ game, move }: Props, { played, loss }: Judgement): string {
  const at = placeText(game.board, played.point);
  if (!isFlawed(loss)) return (loss.grade === "best" ? t.review.found : t.review.asGood)(at);
  const say =
    move.loss && isClearlyLess(loss, move.loss) ? t.review.improved : t.review.notImproved;
  return say(at, lossText(loss));
}

function draw(state: ScreenState, move: ReviewedMove, stage: Stage, aim: Point | null) {
  const { colour, point, better } = move;
  if (stage.name === "judged") return withVariation(state, stage.judgement.answer);
  if (stage.name === "revealed" && better) {
    return { ...withVariation(state, better), focus: firstPoint(better) };
  }
  if (stage.name === "judging") {
    const stones = state.stones.map((stone, at) => (at === stage.point ? colour : stone));
    return { ...state, stones, lastMove: stage.point };
  }
  const markers: Marker[] = point === null ? [] : [{ point, shape: "cross", tone: "bad" }];
  const ghost = aim === null || state.stones[aim] ? null : { point: aim, colour, legal: true };
  return { ...state, markers, labels: [], lines: [], ghost };
}

/** A second chance at a move, with the engine as the judge. */
export function TryAgain(props: Props) {
  const { game, move, engine, onDone } = props;
  const [stage, setStage] = useState<Stage>({ name: "open" });
  const aim = useSignal<Point | null>(null);
  const card = useRef<HTMLElement>(null);
  const best = move.better && firstPoint(move.better);

  useEffect(() => card.current?.focus(), []);
  useEffect(() => {
    if (stage.name !== "judging") return;
    const name = (point: Point | null) => (point === null ? "pass" : game.board.pointNames[point]);
    const abort = new AbortController();
    const place = { id: game.id, node: move.node, signal: abort.signal };
    client.judgement(place, { at: name(stage.point), against: name(best), engine }).then(
      (judgement) => abort.signal.aborted || setStage({ name: "judged", judgement }),
      (error) => abort.signal.aborted || setStage({ name: "open", remark: describeError(error) }),
    );
    return () => abort.abort();
  }, [stage]);

  useLayer(
    useMemo((): Layer => {
      function attempt(point: Point | null) {
        if (stage.name !== "open") setStage({ name: "open" });
        else if (point === move.point) setStage({ name: "open", remark: t.review.sameMove });
        else setStage({ name: "judging", point });
      }
      return {
        secretive: true,
        over: (state) => draw(state, move, stage, aim.value),
        hover(point) {
          aim.value = point;
        },
        pick: attempt,
        pass: () => attempt(null),
      };
    }, [stage, move, aim]),
  );

  const isSolved = stage.name === "judged" && !isFlawed(stage.judgement.loss);
  function status(): string {
    if (stage.name === "judging") return t.review.judging;
    if (stage.name === "judged") return verdict(props, stage.judgement);
    if (stage.name === "revealed") return t.review.revealed(placeText(game.board, best));
    const played = placeText(game.board, move.point);
    return stage.remark ?? t.review.puzzleDetail(played, move.loss ? lossText(move.loss) : "");
  }
  return (
    <section
      ref={card}
      class={`review-card ${isSolved ? "solved" : ""}`}
      aria-label={t.review.tryAgain}
      tabIndex={-1}
    >
      <h3>{t.review.puzzle(t.colours[move.colour], move.number)}</h3>
      <p class="small" aria-live="polite">
        {status()}
      </p>
      <div class="button-row">
        <Button
          class="pill"
          label={t.review.another}
          disabled={stage.name === "open"}
          onClick={() => setStage({ name: "open" })}
        />
        <Button
          class="pill"
          label={t.review.reveal}
          disabled={stage.name === "revealed"}
          onClick={() => setStage({ name: "revealed" })}
        />
        <Button
          class={`pill ${isSolved ? "primary" : ""}`}
          label={t.review.leave}
          onClick={onDone}
        />
      </div>
    </section>
  );
}
