import { now } from "../clock/now";
import { t } from "../strings";
import type { GameWatcher } from "./client";
import type { PointerWatcher } from "./editing";
import { ClientError } from "./errors";
import { fold } from "./fold";
import type { GameView, Presence, SocketMessage } from "./generated";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** A socket that is neither opened nor refused in this time is given up. */
const OPENING_MS = 10_000;
/** One may have failed because the server was just starting. */
const MOST_REFUSED_SOCKETS = 2;
/** The server speaks every 15 s on a socket and answers a poll within 25 s, or the line is dead. */
const SILENCE_MS = 22_000;
const POLL_MS = 40_000;
/** How long the news of our own change may lag behind the answer to it. */
const ECHO_MS = 3000;

type Send = (more: string, init?: RequestInit) => Promise<Response>;

export interface Line {
  /** Connects afresh, with the browser's present cookie. */
  redial(): void;
  /** Says that this event is committed, so that a line which does not bring it is dead. */
  expect(seq: number): void;
  stop(): void;
}

/** Ranka's own certificate serves bare addresses, and Safari opens no socket on it. */
function hasOwnCertificate(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "https:" && /^([\d.]+|\[.*\]|localhost|.*\.local)$/.test(hostname);
}

/**
 * Follows the game at `address` over a socket, or by plain requests where no socket works or there
 * is no address. `send` requests a path under the game's.
 */
export function follow(
  address: string | null,
  send: Send,
  watcher: GameWatcher & PointerWatcher,
): Line {
  const following = new AbortController();
  /** Aborted when the present connection is given up, after which nothing of it counts. */
  let call = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delay = FIRST_RETRY_MS;
  let latest: { game: GameView; at: number } | undefined;
  let refusedSockets = address && hasOwnCertificate(address) ? MOST_REFUSED_SOCKETS : 0;

  function unlessHeard(ms: number, then: () => void) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    call.abort();
  }

  function stop() {
    following.abort();
    hangUp();
  }

  function gone() {
    stop();
    watcher.gone();
  }

  function show(game: GameView) {
    // Only a connection's first view carries the surface, which never changes.
    const surface = latest?.game.board.surface;
    if (surface) game.board.surface = surface;
    latest = { game, at: now() };
    delay = FIRST_RETRY_MS;
    watcher.view(game);
  }

  function receive(message: SocketMessage) {
    switch (message.type) {
      case "game":
        show(message.game);
        return watcher.connected(true);
      case "moved":
      case "said":
      case "edited":
      case "beat": {
        const game = latest && fold(latest.game, message, now() - latest.at);
        return game ? show(game) : retry(null);
      }
      case "presence":
        return watcher.presence(message.presence);
      case "pointed":
        return watcher.pointed?.(message.node);
      case "trouble":
        return watcher.trouble(message.message);
      case "deleted":
        return gone();
    }
  }

  function retry(failure: ClientError | null) {
    if (failure?.code === "not-found") return gone();
    hangUp();
    watcher.connected(false);
    if (failure && failure.code !== "unreachable") watcher.trouble(failure.message);
    timer = setTimeout(redial, delay);
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }

  function listen(address: string, signal: AbortSignal) {
    const socket = new WebSocket(`${address.replace(/^http/, "ws")}/socket?changes=true`);
    let heard = false;
    // A dead socket may take minutes to say that it has closed.
    const lost = () => retry(null);
    async function refused() {
      unlessHeard(OPENING_MS, lost);
      // A refused socket does not say why, but a plain request does.
      const failure = await send("", { signal }).then(
        () => null,
        (error: ClientError) => error,
      );
      if (signal.aborted) return;
      if (!failure) refusedSockets++;
      retry(failure);
    }
    signal.addEventListener("abort", () => socket.close());
    unlessHeard(OPENING_MS, refused);
    socket.onopen = () => signal.aborted || unlessHeard(SILENCE_MS, refused);
    socket.onmessage = (event: MessageEvent<string>) => {
      if (signal.aborted) return;
      [heard, refusedSockets] = [true, 0];
      unlessHeard(SILENCE_MS, lost);
      receive(JSON.parse(event.data));
    };
    socket.onclose = () => signal.aborted || (heard ? lost() : refused());
  }

  async function poll(signal: AbortSignal) {
    let present: Presence | undefined;
    let pointed = "";
    for (let seq = 0; !signal.aborted; ) {
      const known = present && `&presence=${present.black},${present.white},${present.spectators}`;
      let news: SocketMessage | null;
      unlessHeard(POLL_MS, () => retry(null));
      try {
        const reply = await send(`/news?after=${seq}&changes=true${known ?? ""}${pointed}`, {
          signal,
        });
        news = reply.status === 204 ? null : await reply.json();
      } catch (error) {
        const cutOff = new ClientError("unreachable", t.errors.unreachable);
        return signal.aborted || retry(error instanceof ClientError ? error : cutOff);
      }
      if (!news || signal.aborted) continue;
      receive(news);
      if (news.type === "presence") present = news.presence;
      else if (news.type === "pointed") pointed = `&pointed=${news.node}`;
      else if (news.type !== "trouble") seq = latest?.game.seq ?? 0;
      if (!latest?.game.record?.presentation) pointed = "";
    }
  }

  function redial() {
    if (following.signal.aborted) return;
    hangUp();
    call = new AbortController();
    if (address && refusedSockets < MOST_REFUSED_SOCKETS) listen(address, call.signal);
    else void poll(call.signal);
  }

  function expect(seq: number) {
    const { signal } = call;
    const isLate = () => !signal.aborted && (latest?.game.seq ?? 0) < seq;
    if (isLate()) setTimeout(() => isLate() && redial(), ECHO_MS);
  }

  // After a sleep or on a new network, the old connection may look alive and bring nothing.
  const { signal } = following;
  addEventListener("online", redial, { signal });
  addEventListener("visibilitychange", () => document.hidden || redial(), { signal });
  redial();
  return { redial, expect, stop };
}
