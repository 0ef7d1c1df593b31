import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { stayAwake } from "./device";
import { pumpFrames } from "./pump";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function start(answer: (signal: AbortSignal) => Promise<string>) {
  const [stop, pump] = [
    new AbortController(),
    { send: vi.fn(answer), answered: vi.fn(), failed: vi.fn() },
  ];
  void pumpFrames(pump, stop.signal);
  return { ...pump, stop };
}

test("a quick server gets five frames a second, and none after the stop", async () => {
  const { send, stop } = start(async () => "seen");
  await vi.advanceTimersByTimeAsync(1999);
  stop.abort();
  await vi.advanceTimersByTimeAsync(5000);
  expect(send).toHaveBeenCalledTimes(10);
});

test("a frame that is never answered holds up the next, until it is given up", async () => {
  const { send, answered, failed, stop } = start(async () => "seen");
  // The first frame has gone already, so this is the second.
  send.mockImplementationOnce(
    (signal) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
  );
  await vi.advanceTimersByTimeAsync(19_000);
  expect(send).toHaveBeenCalledTimes(2);
  await vi.advanceTimersByTimeAsync(2300);
  expect([failed.mock.calls.length, answered.mock.calls.length]).toEqual([1, 2]);
  stop.abort();
});

test("the wake lock is taken again when the page comes back, and let go at the end", async () => {
  const release = vi.fn();
  const request = vi.fn(async () => ({ release }));
  const page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("document", page);
  vi.stubGlobal("navigator", { wakeLock: { request } });
  const stop = new AbortController();
  stayAwake(stop.signal, () => {});
  for (const hidden of [true, false]) {
    page.hidden = hidden;
    page.dispatchEvent(new Event("visibilitychange"));
  }
  await vi.advanceTimersByTimeAsync(0);
  stop.abort();
  page.dispatchEvent(new Event("visibilitychange"));
  expect([request.mock.calls.length, release.mock.calls.length]).toEqual([2, 1]);
});
