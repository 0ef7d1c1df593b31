import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { GameView } from "../api/generated";
import { useBoard } from "../board/stage";
import { useSession } from "../game/GameScreen";
import type { Session } from "../game/session";
import { moveText } from "../game/status";
import { nodeAt } from "../game/tree";
import { boardText } from "../game/wording";
import { useShowcase } from "../home/showcase";
import { SecureLink, share } from "../links/links";
import { type Shown, ShownField } from "../picture/fields";
import { say } from "../shell/announcer";
import { openDialog } from "../shell/dialogs";
import { Missing } from "../shell/Missing";
import { notify } from "../shell/notices";
import { Link, usePageTitle } from "../shell/router";
import { cameraPath, gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Corrections, QuestionCard } from "./corrections";
import { CameraDialog, FinishDialog } from "./dialogs";
import { type Filming, openFilming } from "./filming";
import { GridPanel } from "./GridPanel";
import { Preview } from "./Preview";
import { type RecordBoard, recordBoard } from "./recordBoard";
import { cameraStatus } from "./status";
import "../picture/picture.css";
import "./camera.css";

interface Parts {
  session: Session;
  view: ReadonlySignal<GameView>;
  filming: Filming;
  board: RecordBoard;
}

/** A hand comes and goes with every move, so a screen reader is told everything but that. */
function useSpokenNews({ view, filming, board }: Parts) {
  const game = view.value;
  const last = moveText(game, nodeAt(game.nodes, game.current));
  const asked = board.question.value?.text;
  const { headline, mood } = cameraStatus(filming, game);
  const state = mood || filming.power.value !== "on" ? headline : t.recording.live;
  useEffect(() => say(state), [state]);
  useEffect(() => void (last && say(last)), [last]);
  useEffect(() => void (asked && say(asked)), [asked]);
}

function Controls({ session, view, filming, board, onCorners }: Parts & { onCorners(): void }) {
  const game = view.value;
  const { headline, detail, mood } = cameraStatus(filming, game);
  const power = filming.power.value;
  const taking = game.phase === "playing";
  const open = (Opened: typeof CameraDialog) => () =>
    openDialog((onClose) => <Opened filming={filming} view={view} onClose={onClose} />);
  const correct = () => {
    board.correcting.value = true;
  };
  return (
    <>
      <div class="panel-body snug">
        <div class={`status ${mood ?? ""}`} role="status" aria-live="off">
          <h2 class={filming.reply.value?.reading ? "live" : undefined}>{headline}</h2>
          {detail && <p class="muted">{detail}</p>}
        </div>
        <QuestionCard board={board} game={game} />
        {filming.failure.value === "insecure" && <SecureLink path={cameraPath(game.id)} />}
        {power === "on" && filming.mayDim.value && <p class="muted small">{t.camera.mayDim}</p>}
      </div>
      <div class="panel-foot">
        <div class="tools">
          <Button icon="pencil" label={t.camera.correct} onClick={correct} />
          <Button
            icon="frame"
            label={t.photo.corners}
            disabled={power !== "on"}
            onClick={onCorners}
          />
          <Button
            icon="video"
            label={t.camera.choose}
            disabled={!taking}
            onClick={open(CameraDialog)}
          />
          <Button
            icon="share"
            label={t.links.share}
            onClick={() => share(gamePath(game.id), "watch")}
          />
        </div>
        {taking ? (
          <div class="button-row">
            {power === "on" || power === "opening" ? (
              <Button icon="pause" label={t.camera.pause} onClick={filming.pause} />
            ) : (
              <Button
                class="primary"
                label={power === "paused" ? t.camera.goOn : t.camera.turnOn}
                onClick={filming.start}
              />
            )}
            <Button icon="flag" label={t.camera.finish} onClick={open(FinishDialog)} />
          </div>
        ) : (
          <div class="button-row">
            <Button label={t.recording.resume} onClick={() => session.act({ type: "resume" })} />
            <Link to={gamePath(game.id)} class="button primary">
              {t.camera.watch}
            </Link>
          </div>
        )}
      </div>
    </>
  );
}

/** Where a recording's owner films it, answers its questions and corrects it. */
function Desk({ session, first }: { session: Session; first: GameView }) {
  const view = useComputed(() => session.view.value ?? first);
  const [filming] = useState(() => openFilming(first.id));
  const [board] = useState(() => recordBoard(view));
  const [shown, setShown] = useState<Shown>("photo");
  const [still, setStill] = useState<HTMLCanvasElement | null>(null);
  const parts = { session, view, filming, board };
  const game = view.value;
  const taking = game.phase === "playing";
  useBoard(board.source);
  useSpokenNews(parts);
  useEffect(() => {
    if (taking && filming.rig.peek().on) void filming.start();
    return () => {
      const left = view.peek().phase === "playing" && !session.gone.peek();
      if (left && filming.power.peek() === "on") notify(t.camera.stopped);
      filming.close();
    };
  }, [taking, filming, view, session]);

  const on = filming.power.value === "on";
  const correcting = board.correcting.value;
  const size = game.recording?.sizeKnown && boardText(game.board.name);
  return (
    <>
      {on && (
        <Preview
          filming={filming}
          behind={shown === "board" || correcting}
          ringed={board.question.value?.points ?? []}
        />
      )}
      <div class="panel-head picture-head">
        <div>
          <h1 title={game.title}>{game.title}</h1>
          <p class="muted small">
            {[size, t.library.moves(game.moves.length)].filter(Boolean).join(" · ")}
          </p>
        </div>
        {on && !correcting && !still && (
          <ShownField names={t.camera.views} shown={shown} onChange={setShown} />
        )}
      </div>
      {still && (
        <GridPanel filming={filming} game={game} still={still} onDone={() => setStill(null)} />
      )}
      {!still && correcting && <Corrections board={board} game={game} />}
      {!still && !correcting && <Controls {...parts} onCorners={() => setStill(filming.still())} />}
    </>
  );
}

function Closed({ id, why }: { id: string; why: string }) {
  useShowcase();
  return (
    <div class="panel-body">
      <h1>{t.camera.heading}</h1>
      <p class="muted">{why}</p>
      <Link to={gamePath(id)} class="button primary">
        {t.camera.watch}
      </Link>
    </div>
  );
}

/** The camera's side of the recording with this id. Give it the id as its key too. */
export function CameraScreen({ id }: { id: string }) {
  const session = useSession(id);
  const game = session.view.value;
  usePageTitle(game?.title ?? null);
  if (session.gone.value || (game && game.kind !== "recording")) return <Missing />;
  if (!game) return <p class="panel-body muted">{t.common.loading}</p>;
  if (!game.you.owner) return <Closed id={id} why={t.camera.notOwner} />;
  if (game.phase === "counting" || game.count) return <Closed id={id} why={t.camera.counted} />;
  return <Desk session={session} first={game} />;
}
