import { t } from "../strings";
import type { GameWatcher } from "./client";
import { ClientError } from "./errors";
import type { SocketMessage, SurfaceInfo } from "./generated";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** A socket that is neither opened nor refused in this time is given up. */
const OPENING_MS = 10_000;
/** One may have failed because the server was just starting. */
const MOST_REFUSED_SOCKETS = 2;
/** The server answers a poll within 25 s, so a longer silence is a dead line. */
const POLL_MS = 40_000;

type Send = (more: string, init?: RequestInit) => Promise<Response>;

/** Ranka's own certificate serves bare addresses, and Safari opens no socket on it. */
function hasOwnCertificate(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "https:" && /^([\d.]+|\[.*\]|localhost|.*\.local)$/.test(hostname);
}

/**
 * Follows the game at `address` over a socket, or by plain requests where no socket works, until
 * the returned function is called. `send` requests a path under that address.
 */
export function follow(address: string, send: Send, watcher: GameWatcher): () => void {
  let hangUp = () => {};
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;
  let delay = FIRST_RETRY_MS;
  let surface: SurfaceInfo | undefined;
  let refusedSockets = hasOwnCertificate(address) ? MOST_REFUSED_SOCKETS : 0;

  function stop() {
    stopped = true;
    clearTimeout(timer);
    hangUp();
  }

  function gone() {
    stop();
    watcher.gone();
  }

  function receive(message: SocketMessage) {
    if (stopped) return;
    if (message.type === "game") {
      delay = FIRST_RETRY_MS;
      // Only a connection's first view carries the surface, which never changes.
      surface ??= message.game.board.surface;
      if (surface) message.game.board.surface = surface;
      watcher.view(message.game);
      watcher.connected(true);
    } else if (message.type === "trouble") watcher.trouble(message.message);
    else if (message.type === "deleted") gone();
  }

  function retry(failure: ClientError | null) {
    if (stopped) return;
    if (failure?.code === "not-found") return gone();
    clearTimeout(timer);
    watcher.connected(false);
    if (failure && failure.code !== "unreachable") watcher.trouble(failure.message);
    timer = setTimeout(connect, delay);
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }

  function listen() {
    const socket = new WebSocket(`${address.replace(/^http/, "ws")}/socket`);
    let heard = false;
    hangUp = () => socket.close();
    timer = setTimeout(hangUp, OPENING_MS);
    socket.onopen = () => clearTimeout(timer);
    socket.onmessage = (event: MessageEvent<string>) => {
      [heard, refusedSockets] = [true, 0];
      receive(JSON.parse(event.data));
    };
    socket.onclose = async () => {
      if (stopped) return;
      // A refused socket does not say why, but a plain request does.
      const failure = await send("").then(
        () => null,
        (error: ClientError) => error,
      );
      if (!heard && !failure) refusedSockets++;
      retry(failure);
    };
  }

  async function newsAfter(seq: number): Promise<SocketMessage | null> {
    const request = new AbortController();
    hangUp = () => request.abort();
    timer = setTimeout(hangUp, POLL_MS);
    const reply = await send(`/news?after=${seq}`, { signal: request.signal });
    const news = reply.status === 204 ? null : await reply.json();
    clearTimeout(timer);
    return news;
  }

  async function poll() {
    for (let seq = 0; !stopped; ) {
      let news: SocketMessage | null;
      try {
        news = await newsAfter(seq);
      } catch (error) {
        const cutOff = new ClientError("unreachable", t.errors.unreachable);
        return retry(error instanceof ClientError ? error : cutOff);
      }
      if (news?.type === "game") seq = news.game.seq;
      if (news) receive(news);
    }
  }

  function connect() {
    if (refusedSockets < MOST_REFUSED_SOCKETS) listen();
    else void poll();
  }

  connect();
  return stop;
}
