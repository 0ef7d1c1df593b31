/** What moves the sun. */
export type SunMode =
  /** A day passes in an hour. */
  | "passing"
  /** The time where the player is. */
  | "local"
  /** One step for each move. */
  | "moves"
  | "fixed";

export interface SunClock {
  readonly mode: SunMode;
  /** The present. */
  readonly now: Date;
  /** When the player sat down; a passing day starts then, in the morning. */
  readonly since: Date;
  /** The number of the move on show. */
  readonly move: number;
  /** The hour for the fixed sun. */
  readonly fixedTime: number;
}

const MORNING = 8.5;
const MILLISECONDS_AN_HOUR = 3_600_000;
/** A game of 200 moves lasts from morning until sunset. */
const HOURS_A_MOVE = 0.05;

/** The time of day to light the board by, in hours from 0 up to 24. */
export function sunTime(clock: SunClock): number {
  return ((unwrappedHours(clock) % 24) + 24) % 24;
}

function unwrappedHours({ mode, now, since, move, fixedTime }: SunClock): number {
  switch (mode) {
    case "passing":
      return MORNING + (24 * (now.getTime() - since.getTime())) / MILLISECONDS_AN_HOUR;
    case "local":
      return now.getHours() + now.getMinutes() / 60 + now.getSeconds() / 3600;
    case "moves":
      return MORNING + move * HOURS_A_MOVE;
    case "fixed":
      return fixedTime;
  }
}
