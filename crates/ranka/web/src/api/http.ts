import { t } from "../strings";
import type { Client, ModelQuery, Place, ScanQuery } from "./client";
import { ClientError } from "./errors";
import { follow } from "./follow";
import type { Created, ErrorReply, ModelPreview, ModelReply, Shapes } from "./generated";

/** The server's limits. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_FILE_MIB = 512;
const LARGEST_PICTURE_MIB = 64;

/** The client for the Ranka server at `origin`. The browser's cookie says who is asking. */
export function httpClient(origin: string): Client {
  const gamePath = (id: string) => `/api/games/${encodeURIComponent(id)}`;

  async function send(path: string, init?: RequestInit): Promise<Response> {
    const reply = await fetch(origin + path, init).catch(() => {
      throw new ClientError("unreachable", t.errors.unreachable);
    });
    if (reply.ok) return reply;
    // A proxy's error page is not in the API's shape.
    const body: Partial<ErrorReply> | null = await reply.json().catch(() => null);
    throw body?.error?.message
      ? new ClientError(body.error.code, body.error.message)
      : new ClientError("internal", t.errors.status(reply.status));
  }

  async function json<T>(method: string, path: string, body?: object): Promise<T> {
    const content = body && {
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
    };
    return (await send(path, { method, ...content })).json();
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

  return {
    watch: (id, watcher) =>
      follow(origin + gamePath(id), (more, init) => send(gamePath(id) + more, init), watcher),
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
    create: async (game) => (await json<Created>("POST", "/api/games", game)).id,
    async open(file) {
      if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
        throw new ClientError("too-large", t.errors.tooLarge(LARGEST_FILE_MIB));
      }
      const path = `/api/files?${new URLSearchParams({ name: file.name })}`;
      return (await send(path, { method: "POST", body: file })).json();
    },
    library: () => json("GET", "/api/games"),
    move: (id, move) => json("POST", `${gamePath(id)}/moves`, move),
    act: (id, action, after) => json("POST", `${gamePath(id)}/actions`, { ...action, after }),
    async rename(id, title) {
      await json("PATCH", gamePath(id), { title });
    },
    async remove(id) {
      await send(gamePath(id), { method: "DELETE" });
    },
    overlays: (place) => see("overlays", place),
    preview: (place, at) => see("preview", place, { at }),
    estimate: (place) => see("estimate", place),
    hint: (place) => see("hint", place),
    trial: (trial) => json("POST", "/api/trials", trial),
    sgf: async (id) => (await send(`${gamePath(id)}/sgf`)).blob(),
  };
}
