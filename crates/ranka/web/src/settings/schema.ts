/** The player's settings, and how they are read back from the browser's storage. */
import type { SunMode } from "../board/sun-clock";
import { DEFAULT_VIEW_OPTIONS, type Quality } from "../board/view";

export const BOARDS = ["3d", "flat"] as const;
export const THEMES = ["system", "light", "dark"] as const;
export const SUN_MODES = ["passing", "local", "moves", "fixed"] as const satisfies SunMode[];
export const QUALITIES = ["auto", "lowest", "low", "medium", "high"] as const satisfies Quality[];

export interface Settings {
  readonly board: (typeof BOARDS)[number];
  /** The flat board is black and white, for e-ink. */
  readonly plain: boolean;
  readonly theme: (typeof THEMES)[number];
  readonly sun: SunMode;
  /** The hour of the fixed sun. */
  readonly fixedTime: number;
  readonly quality: Quality;
  readonly offTrue: boolean;
  readonly coordinates: boolean;
  readonly sound: boolean;
  /** For a turn that has come in an online game, and a clock that is low. */
  readonly chimes: boolean;
  /** A surface turns to show the opponent's move. */
  readonly followMoves: boolean;
  readonly farSide: boolean;
  /** In a game against the engine, a large mistake is offered back. */
  readonly teaching: boolean;
}

export function defaultSettings(onPhone: boolean): Settings {
  const {
    sunTime: fixedTime,
    quality,
    offTrue,
    coordinates,
    sound,
    farSide,
  } = DEFAULT_VIEW_OPTIONS;
  return {
    board: onPhone ? "flat" : "3d",
    plain: false,
    theme: "system",
    sun: "passing",
    fixedTime,
    quality,
    offTrue,
    coordinates,
    sound,
    chimes: true,
    followMoves: true,
    farSide,
    teaching: false,
  };
}

const oneOf = (values: readonly unknown[]) => (value: unknown) => values.includes(value);
const isSwitch = oneOf([true, false]);

const IS_SOUND: Record<keyof Settings, (value: unknown) => boolean> = {
  board: oneOf(BOARDS),
  plain: isSwitch,
  theme: oneOf(THEMES),
  sun: oneOf(SUN_MODES),
  fixedTime: (value) => typeof value === "number" && value >= 0 && value <= 24,
  quality: oneOf(QUALITIES),
  offTrue: isSwitch,
  coordinates: isSwitch,
  sound: isSwitch,
  chimes: isSwitch,
  followMoves: isSwitch,
  farSide: isSwitch,
  teaching: isSwitch,
};

/** The settings in `stored` that make sense. Each damaged one is left out, and so has its default. */
export function soundSettings(stored: unknown): Partial<Settings> {
  const fields: Record<string, unknown> = Object(stored);
  const sound = Object.entries(IS_SOUND).filter(([name, isSound]) => isSound(fields[name]));
  return Object.fromEntries(sound.map(([name]) => [name, fields[name]]));
}
