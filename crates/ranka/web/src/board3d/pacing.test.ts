import { afterEach, describe, expect, test, vi } from "vitest";
import { QualityGovernor } from "./quality";
import { SunPacer } from "./sun-pacer";

describe("the sun", () => {
  afterEach(() => vi.useRealTimers());

  /** Ten seconds of a clock that ticks ten times a second. */
  function run(hoursATick: number, frameTime: number): number[] {
    vi.useFakeTimers();
    const shown: number[] = [];
    const pacer = new SunPacer(9, (time) => shown.push(time));
    for (let tick = 1; tick <= 100; tick++) {
      pacer.set(9 + tick * hoursATick, frameTime);
      vi.advanceTimersByTime(100);
    }
    return shown;
  }

  test("creeps once a second, and ends on the latest time", () => {
    const shown = run(0.001, 10);
    expect(shown).toHaveLength(10);
    expect(shown.at(-1)).toBeCloseTo(9.1);
  });

  test("creeps more rarely on a slow renderer", () => expect(run(0.001, 100)).toHaveLength(2));

  test("follows a slider at once", () => expect(run(0.1, 100)).toHaveLength(100));
});

describe("quality", () => {
  function tierAfter(governor: QualityGovernor, ...times: number[]) {
    for (const time of times) governor.record(time);
    return governor.tier;
  }
  const steady = (time: number) => Array<number>(5).fill(time);

  test("rises with room to spare, and never returns to a tier that was too slow", () => {
    const governor = new QualityGovernor(false);
    expect(tierAfter(governor, ...steady(8))).toBe("high");
    expect(tierAfter(governor, ...steady(70))).toBe("medium");
    expect(tierAfter(governor, ...steady(8), ...steady(8))).toBe("medium");
    expect(tierAfter(governor, ...steady(200), ...steady(200))).toBe("low");
    expect(governor.sluggish).toBe(true);
  });

  test("ignores a hiccup", () => {
    const governor = new QualityGovernor(false);
    expect(tierAfter(governor, 30, 900, 30, 30, 900, 30)).toBe("medium");
    expect(governor.sluggish).toBe(false);
  });
});
