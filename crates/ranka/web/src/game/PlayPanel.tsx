import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { type Aids, AidsPanel } from "../aids";
import type { GameView } from "../api/generated";
import { type BoardSource, useBoard } from "../board/stage";
import { rematch } from "../new-game/choices";
import { StartButton } from "../new-game/start";
import { Teacher, TeachingSwitch } from "../review/Teacher";
import { openTeaching } from "../review/teaching";
import { settings } from "../settings/settings";
import { say } from "../shell/announcer";
import { openDialog } from "../shell/dialogs";
import { t } from "../strings";
import { changeTab, closeTab } from "../tabs/tabs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { withAids } from "./aided";
import { LiveHead } from "./GameHead";
import { NextLevel } from "./NextLevel";
import { newsOf } from "./news";
import { playBoard } from "./playBoard";
import { ScoreTable } from "./ScoreTable";
import { isOurTurn, other, ownColour } from "./seats";
import type { Session } from "./session";
import { type Status, statusOf } from "./status";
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

export function PlayButtons({ session, game }: { session: Session; game: GameView }) {
  const offline = !session.connected.value;
  const { count, you } = game;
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
          disabled={offline || !count || you.seats.every((colour) => count.accepted[colour])}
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
        disabled={offline || !(you.canUndo || you.canAskUndo)}
        onClick={() => session.act({ type: you.canUndo ? "undo" : "ask-undo" })}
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

/** Puts a game that is being played on the board, and gives its aids. `around` draws over both. */
export function usePlay(
  session: Session,
  view: ReadonlySignal<GameView>,
  around?: (source: BoardSource) => BoardSource,
): Aids {
  const { aids, source } = useMemo(
    () =>
      withAids(
        playBoard(session, view, () => settings.value.followMoves),
        () => ({ game: view.value, node: view.value.current }),
      ),
    [session, view],
  );
  useBoard(useMemo(() => around?.(source) ?? source, [around, source]));
  useNews(view);
  return aids;
}

export function StatusLines({ headline, detail, mood }: Status) {
  return (
    // Silent, because the announcer says all this, and skips no move that is soon answered.
    <div class={`status ${mood ?? ""}`} role="status" aria-live="off">
      <h2>{headline}</h2>
      {detail && <p class="muted">{detail}</p>}
    </div>
  );
}

export function Score({ game: { count, phase } }: { game: GameView }) {
  if (!count) return null;
  return (
    <>
      <ScoreTable score={count.score} />
      {phase === "counting" && <p class="wide-only">{leadText(count.result)}</p>}
    </>
  );
}

interface Props {
  session: Session;
  view: ReadonlySignal<GameView>;
  onReview(): void;
}

/** A game played here, from its first stone to its result. */
export function PlayPanel({ session, view, onReview }: Props) {
  const teaching = useMemo(() => openTeaching(view), [view]);
  useEffect(teaching.watch, [teaching]);
  const aids = usePlay(session, view, teaching.around);
  const offer = session.pendingMove.value ? null : teaching.offer.value;
  const game = view.value;
  const seated = game.you.seats.length > 0;
  return (
    <>
      <LiveHead session={session} game={game} />
      <div class="panel-body snug">
        {offer && (
          <Teacher
            {...{ game, teaching, offer }}
            onTakeBack={() => session.act({ type: "undo" })}
          />
        )}
        {!offer && <StatusLines {...statusOf(game)} />}
        {game.moves.length === 0 &&
          game.warnings.map((warning) => (
            <p key={warning} class="warnings">
              {warning}
            </p>
          ))}
        {game.adaptive && game.you.owner && game.phase === "finished" && <NextLevel game={game} />}
        <Score game={game} />
        <AidsPanel aids={aids} />
        <TeachingSwitch game={game} />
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
