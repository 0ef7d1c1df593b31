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
let page: EventTarget;
const fetch = vi.fn<typeof globalThis.fetch>();
let client: ReturnType<typeof httpClient>;

function watch(through = client) {
  const watcher = {
    view: vi.fn(),
    presence: vi.fn(),
    connected: vi.fn(),
    trouble: vi.fn(),
    gone: vi.fn(),
  };
  return { ...watcher, stop: through.watch("g", watcher) };
}

beforeEach(() => {
  sockets = [];
  client = httpClient("http://ranka.test");
  fetch.mockReset().mockRejectedValue(new TypeError("Failed to fetch"));
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("fetch", fetch);
  page = new EventTarget();
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("document", { hidden: false });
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
  expect(asked()).toEqual([0, 3, 3, 4, 0].map((seq) => `news?after=${seq}&changes=true`));
  expect(view.mock.calls.map(([game]) => game.seq)).toEqual([3, 4]);
  expect(connected.mock.calls.flat()).toEqual([true, true, false]);
});

test("plain requests take over from sockets that a running server never answers", async () => {
  fetch.mockImplementation(async (url) =>
    `${url}`.includes("after=7") ? new Promise<Response>(() => {}) : news(7),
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

const hear = (message: object) => sockets.at(-1)?.onmessage?.({ data: JSON.stringify(message) });

function seated() {
  const watcher = watch();
  hear({ type: "game", game: gameAfter([]) });
  return watcher;
}

test("a socket that beats is kept, and one that falls silent is replaced", () => {
  const { connected } = seated();
  for (let beat = 0; beat < 4; beat++) {
    vi.advanceTimersByTime(15_000);
    hear({ type: "beat", seq: 1, elapsedMs: null });
  }
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(25_000);
  expect(sockets).toHaveLength(2);
  expect(sockets[0]?.close).toHaveBeenCalled();
  expect(connected).toHaveBeenLastCalledWith(false);
});

test("a missed event is not folded over, but caught up with", () => {
  const { view } = seated();
  hear({ type: "said", seq: 3, message: null });
  vi.advanceTimersByTime(1000);
  expect(view).toHaveBeenCalledOnce();
  expect(sockets).toHaveLength(2);
});

test.each(["online", "visibilitychange"])("%s connects afresh, with no alarm", async (event) => {
  const { connected, view, stop } = seated();
  page.dispatchEvent(new Event(event));
  expect(sockets).toHaveLength(2);
  sockets[0]?.onmessage?.({ data: JSON.stringify({ type: "game", game: gameAfter(["A1"]) }) });
  await sockets[0]?.onclose?.();
  expect(view).toHaveBeenCalledOnce();
  expect(connected).not.toHaveBeenCalledWith(false);
  stop();
  page.dispatchEvent(new Event(event));
  expect(sockets).toHaveLength(2);
});

test("a new name or seat is followed with the new cookie", async () => {
  seated();
  fetch.mockImplementation(async () => Response.json({ seq: 2 }));
  await client.setProfile({ name: "Kuro" });
  await client.join("g");
  expect(sockets).toHaveLength(3);
});

test("a socket that does not bring our own move is replaced", async () => {
  seated();
  fetch.mockResolvedValueOnce(Response.json({ seq: 2 }));
  await client.move("g", { number: 1, at: "A1", after: 1 });
  hear({ type: "game", game: gameAfter(["A1"]) });
  vi.advanceTimersByTime(5000);
  expect(sockets).toHaveLength(1);
  fetch.mockResolvedValueOnce(Response.json({ seq: 3 }));
  await client.move("g", { number: 2, at: "B1", after: 2 });
  vi.advanceTimersByTime(5000);
  expect(sockets).toHaveLength(2);
});

test("plain requests say who is known to be there", async () => {
  const present = { black: true, white: false, spectators: 2 };
  fetch
    .mockResolvedValueOnce(news(3))
    .mockResolvedValueOnce(Response.json({ type: "presence", presence: present }))
    .mockResolvedValueOnce(Response.json({ type: "deleted" }));
  const { presence, gone } = watch(httpClient("https://127.0.0.1:7361"));
  await vi.waitFor(() => expect(gone).toHaveBeenCalledOnce(), 60_000);
  expect(presence).toHaveBeenCalledWith(present);
  expect(asked().at(-1)).toBe("news?after=3&changes=true&presence=true,false,2");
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
