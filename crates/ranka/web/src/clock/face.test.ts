import { expect, test } from "vitest";
import type { ClockFace, TimeControl } from "../api/generated";
import { controlText, readClock, timeText } from "./face";

const CONTROLS = {
  absolute: { type: "absolute", main: 600 },
  fischer: { type: "fischer", main: 30, increment: 5 },
  byoYomi: { type: "byo-yomi", main: 60, period: 30, periods: 3 },
  canadian: { type: "canadian", main: 60, period: 300, stones: 20 },
} satisfies Record<string, TimeControl>;

/** Black's running clock and White's stopped one, `ms` into Black's turn. */
function shown(kind: keyof typeof CONTROLS, left: Partial<ClockFace>, ms: number) {
  const face = { mainMs: 0, periodMs: 0, periods: 0, stones: 0, ...left };
  const faces = { black: face, white: face };
  const clock = { control: CONTROLS[kind], faces, running: "black", elapsedMs: ms / 2 } as const;
  return (["black", "white"] as const).map((colour) => {
    const { ms: time, detail, low } = readClock(clock, colour, ms / 2);
    return [timeText(time), detail, low && "low"].filter(Boolean).join(", ");
  });
}

const byoYomi = { mainMs: 60_000, periodMs: 30_000, periods: 3 };
const canadian = { mainMs: 60_000, periodMs: 300_000, stones: 20 };

test.each<[keyof typeof CONTROLS, Partial<ClockFace>, number, string]>([
  ["absolute", { mainMs: 600_000 }, 0, "10:00"],
  ["absolute", { mainMs: 600_000 }, 1, "9:59"],
  ["absolute", { mainMs: 600_000 }, 571_000, "0:29, low"],
  ["absolute", { mainMs: 600_000 }, 700_000, "0:00, low"],
  ["fischer", { mainMs: 30_000 }, 15_000, "0:15, +5 s"],
  ["fischer", { mainMs: 30_000 }, 21_000, "0:09, +5 s, low"],
  ["byoYomi", byoYomi, 59_000, "0:01, +3×30 s"],
  ["byoYomi", byoYomi, 60_000, "0:30, 3 periods"],
  ["byoYomi", byoYomi, 90_000, "0:00, 3 periods, low"],
  ["byoYomi", byoYomi, 90_001, "0:29, 2 periods"],
  ["byoYomi", byoYomi, 145_000, "0:05, last period, low"],
  ["byoYomi", byoYomi, 150_001, "0:00, 0 periods, low"],
  ["byoYomi", byoYomi, 999_000, "0:00, 0 periods, low"],
  ["canadian", canadian, 10_000, "0:50, +20/5 min"],
  ["canadian", canadian, 70_000, "4:50, 20 stones"],
  ["canadian", canadian, 325_000, "0:35, 20 stones, low"],
  ["canadian", { periodMs: 40_000, stones: 1 }, 5000, "0:35, 1 stone"],
  ["canadian", { periodMs: 40_000, stones: 1 }, 41_000, "0:00, 1 stone, low"],
])("%s with %j, after %i ms: %s", (kind, left, ms, text) => {
  const [running, stopped] = shown(kind, left, ms);
  expect(running).toBe(text);
  expect(stopped).toBe(shown(kind, left, 0)[0]);
});

test.each([
  [999, "0:00"],
  [3_599_999, "59:59"],
  [3_900_000, "1:05:00"],
  [3 * 86_400_000 - 1, "2d 23h"],
])("%i ms is %s", (ms, text) => {
  expect(timeText(ms)).toBe(text);
});

test("a clock is described in the units that it was set in", () => {
  const days: TimeControl = { type: "fischer", main: 259_200, increment: 86_400 };
  const controls = [CONTROLS.absolute, days, { ...CONTROLS.byoYomi, main: 0 }, CONTROLS.canadian];
  expect(controls.map(controlText)).toEqual([
    "10 min each",
    "3 days + 1 day a move",
    "3 × 30 s byo-yomi",
    "1 min + 20 stones in 5 min",
  ]);
});
