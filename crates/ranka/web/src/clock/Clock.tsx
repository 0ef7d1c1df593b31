import { useEffect } from "preact/hooks";
import type { ClockView, Colour } from "../api/generated";
import type { Session } from "../game/session";
import { say } from "../shell/announcer";
import { chime, expectChimes } from "../shell/chimes";
import { t } from "../strings";
import { type Reading, readClock, timeText } from "./face";
import { now } from "./now";
import { useTick } from "./ticking";

/** Each of the last seconds is sounded. */
const COUNTED_SECONDS = 5;

/** Sounds and says that the player's own running clock is low, or has gone into overtime. */
function useWarnings({ ms, low, overtime, detail }: Reading, isPressing: boolean) {
  const second = Math.floor(ms / 1000);
  const beat = isPressing && low ? Math.min(second, COUNTED_SECONDS + 1) : null;
  useEffect(expectChimes, []);
  useEffect(() => {
    if (beat !== null) chime("hurry");
  }, [beat]);
  const warning =
    isPressing && low ? t.clock.low : isPressing && overtime && t.clock.overtime(detail);
  useEffect(() => {
    if (warning) say(warning);
  }, [warning]);
}

interface Props {
  session: Session;
  colour: Colour;
}

function Face({ session, colour, clock, age }: Props & { clock: ClockView; age: number }) {
  const reading = readClock(clock, colour, age);
  const { ms, detail, overtime, low } = reading;
  const running = clock.running === colour;
  const isOurs = session.view.value?.you.seats.includes(colour) ?? false;
  useWarnings(reading, running && isOurs && !session.pendingMove.value);
  const look = [running && "running", overtime && "overtime", low && "low"].filter(Boolean);
  return (
    <div class={`clock ${look.join(" ")}`} role="timer" aria-label={t.clock.of(t.colours[colour])}>
      <span class="clock-time">{timeText(ms)}</span>{" "}
      {detail && <span class="clock-detail">{detail}</span>}
    </div>
  );
}

/** One side's clock. It ticks by itself, and nothing else is drawn again for it. */
export function Clock({ session, colour }: Props) {
  const timed = session.timed.value;
  const clock = timed?.game.clock;
  const age = timed ? now() - timed.at : 0;
  useTick(clock?.running === colour ? readClock(clock, colour, age).ms : null);
  return clock ? <Face {...{ session, colour, clock, age }} /> : null;
}
