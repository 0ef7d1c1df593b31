import { count } from "./count";

/** Seconds in the largest unit that they fill exactly. */
function span(seconds: number): string {
  if (seconds > 0 && seconds % 86_400 === 0) return count(seconds / 86_400, "day");
  if (seconds > 0 && seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

const after = (main: string | null, overtime: string) =>
  main ? `${main} + ${overtime}` : overtime;

export const clock = {
  clock: {
    label: "Clock",
    none: "None",
    presets: { blitz: "Blitz", rapid: "Rapid", slow: "Slow", daily: "Daily" },
    preset: (name: string, terms: string) => `${name} · ${terms}`,
    kinds: {
      absolute: "Custom: absolute",
      fischer: "Custom: Fischer",
      "byo-yomi": "Custom: byo-yomi",
      canadian: "Custom: Canadian",
    },
    fields: {
      mainMinutes: "Main minutes",
      incrementSeconds: "Seconds added a move",
      periods: "Periods",
      periodSeconds: "Seconds each",
      stones: "Then stones",
      periodMinutes: "In minutes",
    },
    span,
    controls: {
      absolute: (main: string) => `${main} each`,
      fischer: (main: string, increment: string) => `${main} + ${increment} a move`,
      byoYomi: (main: string | null, periods: number, period: string) =>
        after(main, `${periods} × ${period} byo-yomi`),
      canadian: (main: string | null, stones: number, period: string) =>
        after(main, `${count(stones, "stone")} in ${period}`),
    },
    /** Under the main time, where there is little room. */
    coming: {
      increment: (increment: string) => `+${increment}`,
      periods: (periods: number, period: string) => `+${periods}×${period}`,
      stones: (stones: number, period: string) => `+${stones}/${period}`,
    },
    periodsLeft: (periods: number) => (periods === 1 ? "last period" : `${periods} periods`),
    stonesLeft: (stones: number) => count(stones, "stone"),
    days: (days: number, hours: number) => `${days}d ${hours}h`,
    of: (colour: string) => `${colour}’s clock`,
    low: "Your time is running out.",
    overtime: (left: string) => `Overtime: ${left}.`,
  },
};
