/** What a clock shows. The time is always an argument. */
import type { ClockFace, ClockView, Colour, TimeControl } from "../api/generated";
import { t } from "../strings";

const SECOND = 1000;
const HOUR = 3600;
const DAY = 24 * HOUR;
/** A clock is low with this much left, or with a part of its whole time if that is less. */
const LOW_PERIOD_MS = 10 * SECOND;
const LOW_MAIN_MS = 30 * SECOND;
/** In Canadian overtime it is also low with this much for each stone to come. */
const LOW_STONE_MS = 2 * SECOND;

export interface Reading {
  /** Of the main time, or in overtime of the present period. */
  readonly ms: number;
  /** The overtime that is to come, or what is left of it. */
  readonly detail: string;
  readonly overtime: boolean;
  readonly low: boolean;
}

/** Rounded down, so that it never shows time that is not there. */
export function timeText(ms: number): string {
  const all = Math.floor(Math.max(0, ms) / SECOND);
  if (all >= DAY) return t.clock.days(Math.floor(all / DAY), Math.floor((all % DAY) / HOUR));
  const [hours, minutes] = [Math.floor(all / HOUR), Math.floor((all % HOUR) / 60)];
  const padded = (part: number) => `${part}`.padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(all % 60)}`;
}

export function controlText(control: TimeControl): string {
  const { controls, span } = t.clock;
  const main = span(control.main);
  switch (control.type) {
    case "absolute":
      return controls.absolute(main);
    case "fischer":
      return controls.fischer(main, span(control.increment));
    case "byo-yomi":
      return controls.byoYomi(control.main ? main : null, control.periods, span(control.period));
    case "canadian":
      return controls.canadian(control.main ? main : null, control.stones, span(control.period));
  }
}

function toCome(control: TimeControl): string {
  const { coming, span } = t.clock;
  switch (control.type) {
    case "absolute":
      return "";
    case "fischer":
      return coming.increment(span(control.increment));
    case "byo-yomi":
      return coming.periods(control.periods, span(control.period));
    case "canadian":
      return coming.stones(control.stones, span(control.period));
  }
}

function readFace(control: TimeControl, face: ClockFace, elapsed: number): Reading {
  const main = { ms: Math.max(0, face.mainMs - elapsed), detail: toCome(control), overtime: false };
  if (control.type === "absolute" || control.type === "fischer") {
    return { ...main, low: main.ms < Math.min(LOW_MAIN_MS, (control.main * SECOND) / 3) };
  }
  if (main.ms > 0) return { ...main, low: false };
  const period = control.period * SECOND;
  let ms = face.periodMs - (elapsed - face.mainMs);
  if (control.type === "canadian") {
    const lowMs = Math.min(Math.max(LOW_PERIOD_MS, face.stones * LOW_STONE_MS), period / 2);
    const detail = t.clock.stonesLeft(face.stones);
    return { ms: Math.max(0, ms), detail, overtime: true, low: ms < lowMs };
  }
  // A period that is used to its last millisecond is not lost.
  const lost = Math.min(face.periods, Math.max(0, Math.ceil(-ms / period)));
  const left = face.periods - lost;
  ms = left > 0 ? ms + lost * period : 0;
  const low = ms < Math.min(LOW_PERIOD_MS, period / 2);
  return { ms, detail: t.clock.periodsLeft(left), overtime: true, low };
}

/** One side's clock, `age` milliseconds after the view of it came. */
export function readClock(clock: ClockView, colour: Colour, age: number): Reading {
  const elapsed = clock.running === colour ? clock.elapsedMs + Math.max(0, age) : 0;
  return readFace(clock.control, clock.faces[colour], elapsed);
}
