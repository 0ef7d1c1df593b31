import type { Estimate, GameView } from "../api/generated";
import { COLOURS } from "../game/seats";
import { FIRST_GAME } from "../learn/games";
import { StartButton } from "../new-game/start";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Stone } from "../ui/Stone";
import { type Note, pointNote, positionNotes } from "./notes";
import type { Aids } from "./open";
import { setSwitches, switches } from "./switches";
import "./aids.css";

function Toggle({ aid }: { aid: "control" | "estimate" }) {
  const on = switches.value[aid];
  return (
    <button
      type="button"
      class="button"
      aria-pressed={on}
      title={t.aids.switches[aid].detail}
      onClick={() => setSwitches({ [aid]: !on })}
    >
      {t.aids.short[aid]}
    </button>
  );
}

function ControlKey() {
  return (
    <p class="control-key small">
      {t.colours.black}
      <span aria-hidden="true" />
      {t.colours.white}
    </p>
  );
}

function Score({ estimate }: { estimate?: Estimate }) {
  if (!estimate) return <p class="estimate muted">{t.aids.estimating}</p>;
  const { score, lead } = estimate;
  const margin = Math.round(Math.abs(lead));
  const leader = t.colours[lead > 0 ? "black" : "white"];
  return (
    <div class="estimate">
      <p class="estimate-totals">
        <span class="muted">{t.aids.soFar}</span>
        {COLOURS.map((colour) => (
          <span key={colour}>
            <Stone colour={colour} />
            {t.aids.total(t.colours[colour], score[colour].total)}
          </span>
        ))}
      </p>
      <p class="muted small">{margin < 2 ? t.aids.close : t.aids.forecast(leader, margin)}</p>
    </div>
  );
}

function CaptureGo({ game }: { game: GameView }) {
  if (game.phase !== "finished") return <p class="muted small">{t.aids.captureGo}</p>;
  if (game.you.seats.length === 0) return null;
  return <StartButton class="primary" label={t.aids.firstGame} game={FIRST_GAME} />;
}

const Line = ({ note }: { note: Note }) => <p class={`aid-note ${note.tone}`}>{note.text}</p>;

/** Buttons for the overlays and a hint, the estimate, and what the marks on the board mean. */
export function AidsPanel({ aids }: { aids: Aids }) {
  const sight = aids.sight.value;
  const { game, on } = sight;
  const isCaptureGo = game.goal === "capture";
  const isOver = isCaptureGo && game.phase === "finished" && sight.node === game.current;
  if (aids.isCounted.value || isOver) return isCaptureGo ? <CaptureGo game={game} /> : null;
  if (game.you.aidsOff) return <p class="aids-off muted small">{t.aids.off}</p>;
  const pointed = pointNote(sight);
  const isTalkative = on.control || on.liberties || on.atari || on.life || on.illegal;
  const problem = aids.problem.value;
  return (
    <section class="aids" aria-label={t.aids.title}>
      {isCaptureGo && game.phase !== "finished" && <CaptureGo game={game} />}
      <div class="button-row">
        <Toggle aid="control" />
        {aids.canEstimate.value && <Toggle aid="estimate" />}
        {on.hint && (
          <Button
            label={t.aids.hint}
            class={aids.awaitsHint.value ? "awaiting" : ""}
            disabled={!aids.canHint.value}
            onClick={aids.askForHint}
          />
        )}
      </div>
      {on.control && <ControlKey />}
      {on.estimate && aids.canEstimate.value && <Score estimate={sight.estimate} />}
      <div class={`aid-notes ${isTalkative ? "roomy" : ""}`}>
        <div aria-live="polite">
          {problem && <Line note={{ text: problem, tone: "bad" }} />}
          {positionNotes(sight).map((note) => (
            <Line key={note.text} note={note} />
          ))}
        </div>
        {pointed && <Line note={pointed} />}
      </div>
    </section>
  );
}
