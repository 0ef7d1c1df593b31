import { t } from "../strings";
import type { Client, GameWatcher, ModelQuery, Place } from "./client";
import { ClientError } from "./errors";
import type {
  Created,
  ErrorReply,
  ModelPreview,
  ModelReply,
  Shapes,
  SocketMessage,
  SurfaceInfo,
} from "./generated";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** The server's limit. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_FILE_MIB = 512;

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

  function watch(id: string, watcher: GameWatcher): () => void {
    let socket: WebSocket;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    let delay = FIRST_RETRY_MS;
    let surface: SurfaceInfo | undefined;

    function stop() {
      stopped = true;
      clearTimeout(timer);
      socket.close();
    }

    function gone() {
      stop();
      watcher.gone();
    }

    function receive(event: MessageEvent<string>) {
      if (stopped) return;
      const message: SocketMessage = JSON.parse(event.data);
      if (message.type === "game") {
        delay = FIRST_RETRY_MS;
        // Only a socket's first view carries the surface, and a game's board never changes.
        surface ??= message.game.board.surface;
        if (surface) message.game.board.surface = surface;
        watcher.view(message.game);
        watcher.connected(true);
      } else if (message.type === "trouble") watcher.trouble(message.message);
      else if (message.type === "deleted") gone();
    }

    async function recover() {
      if (stopped) return;
      // A refused socket does not say why, but a plain request does.
      const failure = await send(gamePath(id)).then(
        () => null,
        (error: ClientError) => error,
      );
      if (stopped) return;
      if (failure?.code === "not-found") return gone();
      watcher.connected(false);
      if (failure && failure.code !== "unreachable") watcher.trouble(failure.message);
      timer = setTimeout(connect, delay);
      delay = Math.min(delay * 2, LONGEST_RETRY_MS);
    }

    function connect() {
      socket = new WebSocket(`${origin.replace(/^http/, "ws")}${gamePath(id)}/socket`);
      socket.onmessage = receive;
      socket.onclose = recover;
    }

    connect();
    return stop;
  }

  return {
    watch,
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
