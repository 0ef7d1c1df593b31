import { t } from "../strings";
import type { Client, GameWatcher, ModelQuery, Place, ScanQuery } from "./client";
import { httpDiagrams } from "./diagrams";
import { httpEditing } from "./editing";
import { ClientError } from "./errors";
import { follow, type Line } from "./follow";
import type {
  Committed,
  Created,
  Engines,
  ErrorReply,
  Guests,
  ModelPreview,
  ModelReply,
  Shapes,
} from "./generated";
import { httpKeeping } from "./keeping";
import { httpNetworks } from "./networks";
import { httpReviewing } from "./reviewing";

/** The server's limit. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_PICTURE_MIB = 64;
/** After this an answer is taken to be lost. A move can be sent again, so it is given up sooner. */
const MOVE_MS = 5000;
const CHANGE_MS = 30_000;
/** What a proxy answers while the server behind it is away. */
const GATEWAY_STATUSES = [502, 503, 504];

const asJson = (body: object) => ({
  body: JSON.stringify(body),
  headers: { "Content-Type": "application/json" },
});

/**
 * The client for the Ranka server at `origin`, where the browser's cookie says who is asking, or
 * for whatever `carry` takes its requests to.
 */
export function httpClient(
  origin: string,
  carry?: (address: string, init?: RequestInit) => Promise<Response>,
): Client {
  const gamePath = (id: string) => `/api/games/${encodeURIComponent(id)}`;

  const lines = new Map<Line, string>();

  function cutOff(): never {
    throw new ClientError("unreachable", t.errors.unreachable);
  }

  async function send(path: string, init?: RequestInit): Promise<Response> {
    const reply = await (carry ?? fetch)(origin + path, init).catch(cutOff);
    if (reply.ok) return reply;
    // A proxy's error page is not in the API's shape.
    const body: Partial<ErrorReply> | null = await reply.json().catch(() => null);
    if (body?.error?.message) throw new ClientError(body.error.code, body.error.message);
    const code = GATEWAY_STATUSES.includes(reply.status) ? "unreachable" : "internal";
    throw new ClientError(code, t.errors.status(reply.status));
  }

  async function json<T>(
    method: string,
    path: string,
    body?: object,
    signal?: AbortSignal,
  ): Promise<T> {
    const content = body && asJson(body);
    return (await send(path, { method, signal, ...content })).json().catch(cutOff);
  }

  async function change(id: string, what: string, body?: object, ms = CHANGE_MS) {
    const path = `${gamePath(id)}/${what}`;
    const committed = await json<Committed>("POST", path, body, AbortSignal.timeout(ms));
    for (const [line, followed] of lines) if (followed === id) line.expect(committed.seq);
    return committed;
  }

  /** A socket keeps the cookie that it opened with, and so outlives a change in who we are. */
  function redialling<T>(answer: T): T {
    for (const line of lines.keys()) line.redial();
    return answer;
  }

  function watch(id: string, watcher: GameWatcher) {
    const path = gamePath(id);
    const line = follow(
      carry ? null : origin + path,
      (more, init) => send(path + more, init),
      watcher,
    );
    lines.set(line, id);
    return () => {
      lines.delete(line);
      line.stop();
    };
  }

  async function see<T>(way: string, { id, node, signal }: Place, more?: object): Promise<T> {
    const query = new URLSearchParams({ node: `${node}`, ...more });
    return (await send(`${gamePath(id)}/${way}?${query}`, { signal })).json();
  }

  async function model(id: string, query: ModelQuery = {}): Promise<ModelPreview> {
    const { points, progress, signal } = query;
    const choice = points === undefined ? "" : `?points=${points}`;
    const path = `/api/models/${encodeURIComponent(id)}${choice}`;
    // The server holds each request for a moment, which paces this loop.
    for (;;) {
      const reply: ModelReply = await (await send(path, { signal })).json();
      signal?.throwIfAborted();
      if (reply.type === "ready") return reply.preview;
      progress?.(reply.progress);
    }
  }

  async function look<T>(path: string, picture: Blob, query: ScanQuery = {}): Promise<T> {
    if (picture.size > LARGEST_PICTURE_MIB * 2 ** 20) {
      throw new ClientError("too-large", t.errors.tooLarge(LARGEST_PICTURE_MIB));
    }
    const { size, corners, signal } = query;
    const hints = new URLSearchParams();
    if (size !== undefined) hints.set("size", `${size}`);
    if (corners) hints.set("corners", corners.join(" "));
    return (await send(`${path}?${hints}`, { method: "POST", body: picture, signal })).json();
  }

  const transport = { gamePath, send, json, change };
  return {
    ...httpKeeping(transport),
    ...httpEditing(transport),
    ...httpReviewing(transport),
    ...httpDiagrams(transport),
    ...httpNetworks(transport),
    watch,
    engines: async () => (await json<Engines>("GET", "/api/engines")).engines,
    me: () => json("GET", "/api/me"),
    setProfile: async (profile) => redialling(await json("PUT", "/api/me", profile)),
    privateLink: () => json("GET", "/api/me/link"),
    holderOf: (secret) => json("POST", "/api/me/adopt", { secret, preview: true }),
    adopt: async (secret) => redialling(await json("POST", "/api/me/adopt", { secret })),
    lobby: (signal) => json("GET", "/api/lobby", undefined, signal),
    offer: (id, rank) => json("GET", `${gamePath(id)}/offer?${new URLSearchParams({ rank })}`),
    join: async (id) => redialling(await change(id, "join")),
    say: (id, text) => change(id, "chat", { text }),
    rematch: (id) => change(id, "rematch"),
    async serveNetwork(lan) {
      await send("/api/network", { method: "PUT", ...asJson({ lan }) });
    },
    guests: async () => (await json<Guests>("GET", "/api/guests")).guests,
    setRemoved: (handle, removed) =>
      json("PATCH", `/api/guests/${encodeURIComponent(handle)}`, { removed }),
    async removeMessage(id, seq) {
      await send(`${gamePath(id)}/chat/${seq}`, { method: "DELETE" });
    },
    async removeForEveryone(id) {
      await send(`${gamePath(id)}?everyone=true`, { method: "DELETE" });
    },
    scan: (picture, query) => look("/api/scans", picture, query),
    picture: async (id) => (await send(`/api/pictures/${encodeURIComponent(id)}`)).blob(),
    record: async (recording) => (await json<Created>("POST", "/api/recordings", recording)).id,
    frame: (id, frame, query) => look(`${gamePath(id)}/frames`, frame, query),
    correct: (id, correction, after) =>
      json("POST", `${gamePath(id)}/corrections`, { ...correction, after }),
    links: (path) => json("GET", `/api/links?${new URLSearchParams({ path })}`),
    model,
    shapes: async () => (await json<Shapes>("GET", "/api/shapes")).shapes,
    board: (name) => json("GET", `/api/boards/${encodeURIComponent(name)}`),
    defaults: ({ board, rules, handicap }) =>
      json("POST", "/api/defaults", { board, rules, handicap }),
    adaptive: (board) => json("POST", "/api/adaptive", { board }),
    create: async (game) => (await json<Created>("POST", "/api/games", game)).id,
    move: (id, move) => change(id, "moves", move, MOVE_MS),
    act: (id, action, after) => change(id, "actions", { ...action, after }),
    overlays: (place) => see("overlays", place),
    preview: (place, at) => see("preview", place, { at }),
    estimate: (place) => see("estimate", place),
    hint: (place) => see("hint", place),
    trial: (trial) => json("POST", "/api/trials", trial),
  };
}
