import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { AidsPanel } from "../aids";
import type { GameView } from "../api/generated";
import { useBoard } from "../board/stage";
import { rematch } from "../new-game/choices";
import { StartButton } from "../new-game/start";
import { settings } from "../settings/settings";
import { say } from "../shell/announcer";
import { openDialog } from "../shell/dialogs";
import { t } from "../strings";
import { changeTab, closeTab } from "../tabs/tabs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { withAids } from "./aided";
import { GameHead } from "./GameHead";
import { newsOf } from "./news";
import { playBoard } from "./playBoard";
import { ScoreTable } from "./ScoreTable";
import { isOurTurn, other, ownColour } from "./seats";
import type { Session } from "./session";
import { statusOf } from "./status";
import { nodeAt } from "./tree";
import { leadText } from "./wording";

function confirmResignation(session: Session, game: GameView) {
  const own = ownColour(game);
  const colour = own ?? game.toMove;
  openDialog((onClose) => (
    <Dialog
      danger
      title={t.game.resignTitle}
      confirm={t.game.resign}
      onConfirm={() => session.act({ type: "resign", colour })}
      onClose={onClose}
    >
      <p>
        {own
          ? t.game.resignDetailYou
          : t.game.resignDetail(t.colours[colour], t.colours[other(colour)])}
      </p>
    </Dialog>
  ));
}

function PlayButtons({ session, game }: { session: Session; game: GameView }) {
  const offline = !session.connected.value;
  if (game.phase === "counting") {
    return (
      <>
        <Button
          label={t.game.resume}
          disabled={offline}
          onClick={() => session.act({ type: "resume" })}
        />
        <Button
          class="primary"
          label={t.game.accept}
          disabled={offline || !game.count}
          onClick={() => session.act({ type: "accept" })}
        />
      </>
    );
  }
  return (
    <>
      <Button
        icon="pass"
        label={t.game.pass}
        disabled={offline || game.phase !== "playing" || !isOurTurn(game)}
        onClick={() => session.play(null)}
      />
      <Button
        icon="undo"
        label={t.game.undo}
        disabled={offline || !game.you.canUndo}
        onClick={() => session.act({ type: "undo" })}
      />
      <Button
        icon="flag"
        label={t.game.resign}
        disabled={offline}
        onClick={() => confirmResignation(session, game)}
      />
    </>
  );
}

/** Tells a screen reader, and the game's tab, of each change. */
function useNews(view: ReadonlySignal<GameView>) {
  useEffect(() => {
    let before: GameView | null = null;
    return view.subscribe((game) => {
      say(...newsOf(before, game));
      changeTab(game.id, { move: game.moves.length });
      before = game;
    });
  }, [view]);
}

interface Props {
  session: Session;
  view: ReadonlySignal<GameView>;
  onReview(): void;
}

/** A game played here, from its first stone to its result. */
export function PlayPanel({ session, view, onReview }: Props) {
  const { aids, source } = useMemo(
    () =>
      withAids(
        playBoard(session, view, () => settings.value.followMoves),
        () => ({ game: view.value, node: view.value.current }),
      ),
    [session, view],
  );
  useBoard(source);
  useNews(view);
  const game = view.value;
  const { headline, detail, mood } = statusOf(game);
  const underWay = game.phase === "playing" || game.phase === "placing";
  const seated = game.you.seats.length > 0;
  return (
    <>
      <GameHead
        game={game}
        prisoners={nodeAt(game.nodes, game.current).prisoners}
        toMove={underWay ? game.toMove : null}
      />
      <div class={`panel-body snug ${game.fromPosition ? "analysed" : ""}`}>
        {/* Silent, because the announcer says all this, and skips no move that is soon answered. */}
        <div class={`status ${mood ?? ""}`} role="status" aria-live="off">
          <h2>{headline}</h2>
          {detail && <p class="muted">{detail}</p>}
        </div>
        {game.moves.length === 0 &&
          game.warnings.map((warning) => (
            <p key={warning} class="warnings">
              {warning}
            </p>
          ))}
        {game.count && <ScoreTable score={game.count.score} />}
        {game.phase === "counting" && game.count && (
          <p class="wide-only">{leadText(game.count.result)}</p>
        )}
        <AidsPanel aids={aids} />
      </div>
      <div class="panel-foot">
        {/* The key keeps the focus from passing to an unrelated button of the next phase. */}
        <div class="button-row" key={game.phase}>
          {game.phase === "finished" ? (
            <>
              <Button label={t.game.review} onClick={onReview} />
              {seated && game.kind === "game" && !game.fromPosition && (
                <StartButton
                  class="primary"
                  label={t.game.again}
                  game={rematch(game)}
                  onStarted={() => closeTab(game.id)}
                />
              )}
            </>
          ) : (
            seated && <PlayButtons session={session} game={game} />
          )}
        </div>
      </div>
    </>
  );
}
