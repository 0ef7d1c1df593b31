import { expect, test } from "vitest";
import { type SunClock, sunTime } from "./sun-clock";

const since = new Date(2030, 5, 1, 21, 15);
const minutesLater = (minutes: number) => new Date(since.getTime() + minutes * 60_000);
const at = (clock: Partial<SunClock>) =>
  sunTime({ mode: "passing", now: since, since, move: 0, fixedTime: 12, ...clock });

test("a passing day starts in the morning and takes an hour", () => {
  expect(at({})).toBe(8.5);
  expect(at({ now: minutesLater(15) })).toBeCloseTo(14.5);
  expect(at({ now: minutesLater(60) })).toBeCloseTo(8.5);
});

test("a clock set back still gives a time of day", () => {
  expect(at({ now: minutesLater(-30) })).toBeCloseTo(20.5);
});

test("the other modes follow the wall clock, the move or the slider alone", () => {
  expect(at({ mode: "local", move: 50 })).toBe(21.25);
  expect(at({ mode: "moves", move: 100, now: minutesLater(7) })).toBeCloseTo(13.5);
  expect(at({ mode: "moves", move: 400 })).toBeCloseTo(4.5);
  expect(at({ mode: "fixed", fixedTime: 24, move: 9 })).toBe(0);
});
