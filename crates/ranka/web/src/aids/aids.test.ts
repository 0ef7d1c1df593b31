import { effect, signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Insight, Place } from "../api/client";
import { ClientError } from "../api/errors";
import type { Overlays } from "../api/generated";
import { formsOf } from "../board/forms";
import type { ScreenState } from "../board/view";
import { TreeWalker } from "../game/tree";
import { gameAfter, onModel } from "../testing/games";
import { openAids, type Subject } from "./open";
import { setSwitches } from "./switches";

vi.mock("../api", () => ({ client: null }));

const never = () => new Promise<never>(() => {});

const overlaysOf = (seq: number, value: number): Overlays => ({
  seq,
  node: 1,
  influence: new Array(9).fill(value),
  chains: [],
  eyes: [],
});

/** Aids over a 3x3 game after one move, with a server that the test answers for. */
function watchAids() {
  const asked: { place: Place; answer(reply: Overlays): void; fail(error: Error): void }[] = [];
  const insight = {
    overlays: (place) => new Promise((answer, fail) => asked.push({ place, answer, fail })),
    preview: vi.fn<Insight["preview"]>(never),
    estimate: never,
    hint: vi.fn<Insight["hint"]>(async () => ({ seq: 2, node: 1, colour: "white", point: 0 })),
    trial: never,
  } satisfies Insight;
  const subject = signal<Subject>({ game: gameAfter(["B2"]), node: 1, point: null });
  const aids = openAids(() => subject.value, insight);
  function plain(): ScreenState {
    const { game, node } = subject.value;
    return { ...formsOf(game.board), stones: new TreeWalker(game.nodes, 9).stonesAt(node) };
  }
  const drawn = () => aids.over(plain());
  const stop = effect(() => void drawn());
  const change = (to: Partial<Subject>) => {
    subject.value = { ...subject.value, ...to };
  };
  return { asked, insight, aids, plain, drawn, stop, change };
}

let seen: ReturnType<typeof watchAids>;
const wait = (ms = 5) => vi.advanceTimersByTimeAsync(ms);

beforeEach(async () => {
  vi.useFakeTimers();
  setSwitches({ control: true });
  seen = watchAids();
  await wait();
});

afterEach(() => {
  seen.stop();
  vi.useRealTimers();
});

test("nothing is asked for in a game without aids, whatever the switches say", async () => {
  const { asked, aids, insight, change } = seen;
  const game = onModel(gameAfter(["A1"], { seq: 4 }));
  change({ game: { ...game, you: { ...game.you, aidsOff: true } } });
  aids.askForHint();
  await wait(1000);
  expect(asked).toHaveLength(1);
  expect(insight.hint).not.toHaveBeenCalled();
  change({ game });
  await wait();
  expect(asked).toHaveLength(2);
});

test("an answer is drawn on its own position and on no other", async () => {
  const { asked, drawn, change } = seen;
  // The move is taken back and another played, twice: always node 1.
  change({ game: gameAfter(["A1"], { seq: 4 }) });
  await wait();
  expect(asked[0]?.place.signal?.aborted).toBe(true);
  asked[1]?.answer(overlaysOf(4, 256));
  asked[0]?.answer(overlaysOf(2, -256));
  await wait();
  expect(drawn().tint?.[0]).toBe(1);

  change({ game: gameAfter(["C3"], { seq: 6 }) });
  expect(drawn().tint).toBeUndefined();
  await wait();
  asked[2]?.answer(overlaysOf(8, 256));
  await wait();
  expect([asked.length, drawn().tint]).toEqual([3, undefined]);
});

test("nothing is drawn over a move that the server has not confirmed", async () => {
  const { asked, aids, plain, drawn } = seen;
  asked[0]?.answer(overlaysOf(2, 256));
  await wait();
  expect(drawn().tint).toBeDefined();
  const stones = plain().stones.map((stone, point) => (point === 0 ? "white" : stone));
  expect(aids.over({ ...plain(), stones }).tint).toBeUndefined();
});

test("a pointer that sweeps the board asks only where it rests", async () => {
  const { asked, insight, change } = seen;
  asked[0]?.answer(overlaysOf(2, 0));
  for (const point of [0, 1, 2, 3, 5, 6, 7, 8]) {
    change({ point });
    await wait(30);
  }
  await wait(1000);
  expect(insight.preview.mock.calls.map(([, at]) => at)).toEqual(["C1"]);
  expect(asked).toHaveLength(1);
});

test("a hint is for one position", async () => {
  const { aids, insight, drawn, change } = seen;
  aids.askForHint();
  await wait();
  expect(drawn().markers).toEqual([{ point: 0, shape: "square", tone: "good" }]);
  change({ game: gameAfter(["B2", "A3"]), node: 2 });
  await wait(1000);
  expect(drawn().markers).toBeUndefined();
  expect(insight.hint).toHaveBeenCalledOnce();
});

test("a failure is told and tried again, until nobody is looking", async () => {
  const { asked, aids, stop } = seen;
  asked[0]?.fail(new ClientError("busy", "Busy."));
  await wait(5000);
  expect([aids.problem.value, asked.length]).toEqual(["Busy.", 2]);
  stop();
  expect(asked[1]?.place.signal?.aborted).toBe(true);
});

test("a surface has alarms for chains in atari with every aid off, and turns to a hint", async () => {
  setSwitches({ control: false, liberties: false, atari: false, life: false, hint: true });
  await wait();
  seen.asked.length = 0;
  seen.change({ game: onModel(gameAfter(["B2"])) });
  await wait();
  const chains = [
    { colour: "black" as const, stones: [4], liberties: [5], alive: false },
    { colour: "white" as const, stones: [7], liberties: [6, 8], alive: false },
  ];
  seen.asked[0]?.answer({ ...overlaysOf(2, 0), chains });
  await wait();
  expect(seen.drawn()).toMatchObject({ alarms: [[4]], markers: [], focus: undefined });
  seen.aids.askForHint();
  await wait();
  expect(seen.drawn().focus).toBe(0);
});
