import type { TimeControl } from "../api/generated";

const DAY = 86_400;

export const PRESETS = {
  blitz: { type: "fischer", main: 180, increment: 5 },
  rapid: { type: "byo-yomi", main: 600, period: 30, periods: 5 },
  slow: { type: "canadian", main: 1800, period: 600, stones: 25 },
  daily: { type: "fischer", main: 3 * DAY, increment: DAY },
} as const satisfies Record<string, TimeControl>;

/** The clock in the new-game form. Numbers that are typed are held as text. */
export interface ClockChoices {
  clock: "none" | keyof typeof PRESETS | TimeControl["type"];
  mainMinutes: string;
  incrementSeconds: string;
  periodSeconds: string;
  periods: string;
  periodMinutes: string;
  stones: string;
}

export const NO_CLOCK: ClockChoices = {
  clock: "none",
  mainMinutes: "20",
  incrementSeconds: "10",
  periodSeconds: "30",
  periods: "3",
  periodMinutes: "5",
  stones: "20",
};

export function controlOf(choices: ClockChoices): TimeControl | undefined {
  const { clock: type, incrementSeconds, periodSeconds, periods, periodMinutes, stones } = choices;
  const seconds = (minutes: string) => Math.round(Number(minutes) * 60);
  const main = seconds(choices.mainMinutes);
  switch (type) {
    case "none":
      return undefined;
    case "absolute":
      return { type, main };
    case "fischer":
      return { type, main, increment: Number(incrementSeconds) };
    case "byo-yomi":
      return { type, main, period: Number(periodSeconds), periods: Number(periods) };
    case "canadian":
      return { type, main, period: seconds(periodMinutes), stones: Number(stones) };
    default:
      return PRESETS[type];
  }
}
