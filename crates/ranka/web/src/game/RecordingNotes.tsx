import type { GameView } from "../api/generated";
import { Link } from "../shell/router";
import { cameraPath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { Session } from "./session";

/** Says that a game comes from a camera, and gives its owner the way back there. */
export function RecordingNotes({ session, game }: { session: Session; game: GameView }) {
  const live = game.phase === "playing";
  const open = game.recording?.questions.length ?? 0;
  const waiting = live && game.moves.length === 0;
  return (
    <>
      <div class="recording-notes">
        <div>
          <p class={live ? "live" : undefined}>{live ? t.recording.live : t.recording.ended}</p>
          {waiting && <p class="muted small">{t.camera.noMoves}</p>}
          {open > 0 && <p class="muted small">{t.recording.unsure(open)}</p>}
        </div>
      </div>
      {game.you.owner && (
        <div class="button-row">
          <Link to={cameraPath(game.id)} class="button">
            <Icon name="video" />
            {live ? t.recording.desk : t.camera.correct}
          </Link>
          {!live && !game.result && (
            <Button label={t.finishing.count} onClick={() => session.act({ type: "count" })} />
          )}
        </div>
      )}
    </>
  );
}
