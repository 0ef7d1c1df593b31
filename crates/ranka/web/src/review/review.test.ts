import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ClientError } from "../api/errors";
import type { GameView, Judgement, NodeView, Review, ReviewRequest } from "../api/generated";
import { pathsOf, scaleOf } from "./curves";
import { isClearlyLess } from "./figures";
import { fits, openRun } from "./running";
import { openTeaching } from "./teaching";

vi.mock("../api", () => ({ client: {} }));
vi.mock("../settings/settings", () => ({ settings: {} }));

beforeEach(() => {
  vi.useFakeTimers();
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: stored.get.bind(stored),
    setItem: stored.set.bind(stored),
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Each move is on the point of its number. */
const nodesOf = (moves: number) =>
  Array.from({ length: moves + 1 }, (_, n) => ({
    parent: n === 0 ? null : n - 1,
    moveNumber: n,
    move: n === 0 ? null : { colour: n % 2 ? "black" : "white", point: n },
  })) as NodeView[];

test("the graph is broken where a figure is missing, and its scale holds every lead", () => {
  expect(pathsOf([0.5, 1, null, -1])).toEqual({
    line: "M0 0.500L1 1.000M3 -1.000",
    area: "M0 0L0 0.500L1 1.000L1 0ZM3 0L3 -1.000L3 0Z",
  });
  expect(scaleOf([null, { winRate: 0, lead: -230 }])).toBe(300);
  expect(scaleOf([{ winRate: 0.5, lead: null }])).toBeNull();
});

test("a review fits a tree that has grown, but not a renumbered one", () => {
  const moves = [{ node: 2, number: 2, colour: "white", point: 2 }];
  const [review, nodes] = [{ seq: 4, moves } as Review, nodesOf(2)];
  expect(fits(review, { nodes })).toBe(true);
  expect(fits(review, { nodes: nodesOf(3) })).toBe(true);
  expect(fits(review, { nodes: nodes.toReversed() })).toBe(false);
});

test("a second try that loses nearly as much is no improvement", () => {
  const lost = (points: number | null, winRate = 0) => ({ points, winRate });
  expect(isClearlyLess(lost(24), lost(29))).toBe(false);
  expect(isClearlyLess(lost(9), lost(29))).toBe(true);
  expect(isClearlyLess(lost(null, 0.1), lost(null, 0.4))).toBe(true);
});

test("a review waits out a busy server, and after a reload goes on from its notes", async () => {
  let batches = 0;
  async function review(_: string, { notes = [], visits }: ReviewRequest) {
    await new Promise((resume) => setTimeout(resume, 100));
    if (visits && ++batches === 1) throw new ClientError("busy", "Busy.");
    const known = visits ? [...notes, "note"] : notes;
    return { notes: known, settled: known.length, moves: new Array(4) } as Review;
  }
  const first = openRun("game", undefined, { review });
  first.start();
  await vi.advanceTimersByTimeAsync(1950);
  first.close();
  expect(first.latest.value?.settled).toBe(2);

  const second = openRun("game", undefined, { review });
  second.refresh();
  await vi.advanceTimersByTimeAsync(150);
  expect([second.latest.value?.settled, second.running.value]).toEqual([2, true]);
  await vi.runAllTimersAsync();
  expect([second.latest.value?.settled, second.running.value]).toEqual([4, false]);
  expect(openRun("game", "KataGo", { review }).running.value).toBe(false);
});

test("the teacher waits for the engine's answer, and does not repeat itself", async () => {
  let seq = 0;
  const gameAt = (moves: number) =>
    ({
      seq: ++seq,
      goal: "territory",
      phase: "playing",
      toMove: moves % 2 ? "white" : "black",
      players: { black: { level: null }, white: { level: 3 } },
      you: { seats: ["black"], canUndo: true },
      moves: new Array(moves),
      nodes: nodesOf(moves),
      current: moves,
    }) as GameView;
  const [view, asked] = [signal(gameAt(0)), [] as number[]];
  async function judgement({ node }: { node: number }) {
    asked.push(node);
    const better = { moves: [{ point: node < 9 ? 40 : 50 }] };
    return { seq, node, better, worthTakingBack: true } as Judgement;
  }
  const teaching = openTeaching(view, () => true, { judgement });
  const stop = teaching.watch();
  const offered = [];
  for (const moves of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8, 9, 10]) {
    view.value = gameAt(moves);
    await vi.runAllTimersAsync();
    if (teaching.offer.value) offered.push(moves);
  }
  stop();
  expect(asked).toEqual([1, 7, 9, 9]);
  expect(offered).toEqual([2, 10, 10]);
});
