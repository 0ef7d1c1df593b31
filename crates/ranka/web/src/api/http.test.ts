import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { gameAfter } from "../testing/games";
import { httpClient } from "./http";

class FakeSocket {
  onmessage?: (event: { data: string }) => void;
  onclose?: () => Promise<void>;
  close = vi.fn();
  constructor() {
    sockets.push(this);
  }
}

let sockets: FakeSocket[];
const fetch = vi.fn<typeof globalThis.fetch>();
const client = httpClient("http://ranka.test");

function watch(through = client) {
  const watcher = { view: vi.fn(), connected: vi.fn(), trouble: vi.fn(), gone: vi.fn() };
  return { ...watcher, stop: through.watch("g", watcher) };
}

beforeEach(() => {
  sockets = [];
  fetch.mockReset().mockRejectedValue(new TypeError("Failed to fetch"));
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("fetch", fetch);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a lost socket is reported, and opened again until it works", async () => {
  const { connected, view } = watch();
  for (let attempt = 0; attempt < 10; attempt++) {
    await sockets[attempt]?.onclose?.();
    expect(connected).toHaveBeenLastCalledWith(false);
    vi.advanceTimersByTime(3000);
  }
  const game = gameAfter([]);
  sockets[10]?.onmessage?.({ data: JSON.stringify({ type: "game", game }) });
  expect(view).toHaveBeenCalledWith(game);
  expect(connected).toHaveBeenLastCalledWith(true);
});

const news = (seq: number) => Response.json({ type: "game", game: { ...gameAfter([]), seq } });
const asked = () => fetch.mock.calls.map(([url]) => `${url}`.split("/").at(-1));

test("on Ranka's own certificate a game is followed by plain requests", async () => {
  fetch
    .mockResolvedValueOnce(news(3))
    .mockResolvedValueOnce(new Response(null, { status: 204 }))
    .mockResolvedValueOnce(news(4))
    .mockRejectedValueOnce(new TypeError("Failed to fetch"))
    .mockResolvedValueOnce(Response.json({ type: "deleted" }));
  const { view, connected, gone } = watch(httpClient("https://127.0.0.1:7361"));
  await vi.waitFor(() => expect(gone).toHaveBeenCalledOnce(), 60_000);
  expect(sockets).toHaveLength(0);
  expect(asked()).toEqual([0, 3, 3, 4, 0].map((seq) => `news?after=${seq}`));
  expect(view.mock.calls.map(([game]) => game.seq)).toEqual([3, 4]);
  expect(connected.mock.calls.flat()).toEqual([true, true, false]);
});

test("plain requests take over from sockets that a running server never answers", async () => {
  fetch.mockImplementation(async (url) =>
    `${url}`.endsWith("after=7") ? new Promise<Response>(() => {}) : news(7),
  );
  const { view, stop } = watch();
  for (const attempt of [0, 1]) {
    await sockets[attempt]?.onclose?.();
    vi.advanceTimersByTime(3000);
  }
  await vi.waitFor(() => expect(view).toHaveBeenCalledOnce(), 60_000);
  expect(sockets).toHaveLength(2);
  stop();
  expect(fetch.mock.lastCall?.[1]?.signal?.aborted).toBe(true);
});

test("a picture goes with its size and corners", async () => {
  fetch.mockResolvedValue(Response.json({ size: 9 }));
  const corner = (x: number, y: number): [number, number] => [x, y];
  await client.scan(new Blob(["picture"]), {
    size: 9,
    corners: [corner(1, 2), corner(30.5, 2), corner(30, 40), corner(1, 40)],
  });
  const { searchParams } = new URL(`${fetch.mock.lastCall?.[0]}`);
  expect(Object.fromEntries(searchParams)).toEqual({ size: "9", corners: "1,2 30.5,2 30,40 1,40" });
});

test("every view of a game has the surface that came with the first", () => {
  const { view } = watch();
  const bare = gameAfter([]);
  const surface = { name: "rod", positions: [], faces: [], neighbours: [], unrolled: null };
  const whole = { ...bare, board: { ...bare.board, surface } };
  for (const game of [whole, bare, whole]) {
    sockets[0]?.onmessage?.({ data: JSON.stringify({ type: "game", game }) });
  }
  expect(view).toHaveBeenNthCalledWith(2, whole);
  expect(new Set(view.mock.calls.map(([game]) => game.board.surface)).size).toBe(1);
});

test("a model is asked for until it is ready, with its progress reported", async () => {
  const [progress, report] = [{ stage: "reading", fraction: 0.5 }, vi.fn()];
  fetch.mockResolvedValueOnce(Response.json({ type: "working", progress }, { status: 202 }));
  fetch.mockResolvedValueOnce(Response.json({ type: "ready", preview: { remeshed: true } }));
  expect(await client.model("m", { points: 90, progress: report })).toEqual({ remeshed: true });
  expect(report.mock.calls).toEqual([[progress]]);
  expect(fetch.mock.lastCall?.[0]).toBe("http://ranka.test/api/models/m?points=90");
});

test("stopping ends the retries", async () => {
  const { stop } = watch();
  await sockets[0]?.onclose?.();
  stop();
  vi.runAllTimers();
  expect(sockets).toHaveLength(1);
});

test("a game that does not exist is not waited for", async () => {
  const error = { code: "not-found", message: "No such game." };
  fetch.mockResolvedValue(Response.json({ error }, { status: 404 }));
  const { gone } = watch();
  await sockets[0]?.onclose?.();
  vi.runAllTimers();
  expect(gone).toHaveBeenCalledOnce();
  expect(sockets).toHaveLength(1);
});

test("a game that cannot be read says why", async () => {
  const error = { code: "internal", message: "This game is damaged." };
  fetch.mockResolvedValue(Response.json({ error }, { status: 500 }));
  const { trouble } = watch();
  await sockets[0]?.onclose?.();
  expect(trouble).toHaveBeenCalledWith(error.message);
});

test("a file past the limit is refused before it is sent", async () => {
  const file = { name: "holiday.mp4", size: 512 * 2 ** 20 + 1 } as File;
  await expect(client.open(file)).rejects.toThrow("limit of 512 MiB");
  expect(fetch).not.toHaveBeenCalled();
});

test("every failure has a message for the player", async () => {
  await expect(client.library()).rejects.toThrow("not answering");
  fetch.mockResolvedValue(new Response("<h1>Bad Gateway</h1>", { status: 502 }));
  await expect(client.library()).rejects.toThrow("(502)");
});
