import { batch, computed, signal } from "@preact/signals";
import type { Client, GameWatcher } from "../api/client";
import type { PointerWatcher } from "../api/editing";
import { ClientError } from "../api/errors";
import type { Action, Colour, Committed, GameView, NodeMove, Presence } from "../api/generated";
import type { Point } from "../board/view";
import { now } from "../clock/now";
import { COLOURS } from "./seats";

/** Failures that pass, and after which a move may or may not have been saved. */
export const PASSING: readonly ClientError["code"][] = [
  "unreachable",
  "store-failed",
  "too-fast",
  "busy",
];
const FIRST_RESEND_MS = 200;
const LONGEST_RESEND_MS = 1500;
/** A player whose page is only loading again, or reconnecting, has not left. */
const LEAVING_MS = 2000;

/** A command that was sent, and whose effect has not been seen yet. */
interface Sent {
  readonly from: GameView;
  readonly move: NodeMove | null;
  /** The event that it became, once we are told. */
  seq?: number;
}

/** A view, and the moment from which the times in it count. */
export interface Timed {
  readonly game: GameView;
  readonly at: number;
}

/** Whether `game` shows the command's effect, or that it can no longer have one. */
function settles({ from, move, seq = Infinity }: Sent, game: GameView): boolean {
  if (!move) return game.seq !== from.seq;
  // Chat and requests are events too, and may come between a move and its view.
  const place = ({ phase, moves, setup }: GameView) => [phase, moves.length, setup.length].join();
  return game.seq >= seq || place(game) !== place(from);
}

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

export type SessionClient = Pick<Client, "watch" | "move" | "act">;

/** One open game: its newest view, and the commands that change it. */
export function openSession(client: SessionClient, id: string, report: (error: unknown) => void) {
  const view = signal<GameView | null>(null);
  const timed = signal<Timed | null>(null);
  const presence = signal<Presence | null>(null);
  const connected = signal(true);
  const trouble = signal<string | null>(null);
  const gone = signal(false);
  const sent = signal<Sent | null>(null);
  const heldUp = signal<string | null>(null);
  const pointed = signal<number | null | undefined>(undefined);
  let told: Presence | undefined;
  let leaving: ReturnType<typeof setTimeout> | undefined;

  function forget() {
    sent.value = null;
    heldUp.value = null;
  }

  function notePresence(present: Presence) {
    const show = () => {
      presence.value = present;
    };
    told = present;
    clearTimeout(leaving);
    const hasLeft = (colour: Colour) => !present[colour] && presence.value?.[colour] !== false;
    if (COLOURS.some(hasLeft)) leaving = setTimeout(show, LEAVING_MS);
    else show();
  }

  const watcher: GameWatcher & PointerWatcher = {
    view: (game) =>
      batch(() => {
        timed.value = { game, at: now() };
        if (game.seq === view.value?.seq && game.nodes === view.value.nodes) return;
        if (told && view.value?.phase === "waiting") {
          // The seats were empty, and those who have just taken them are not away.
          presence.value = null;
          notePresence(told);
        }
        view.value = game;
        if (!game.record?.presentation) pointed.value = undefined;
        trouble.value = null;
        if (sent.value && settles(sent.value, game)) forget();
      }),
    presence: notePresence,
    connected: (isConnected) =>
      batch(() => {
        connected.value = isConnected;
        trouble.value = null;
      }),
    trouble: (message) => {
      trouble.value = message;
    },
    gone: () => {
      gone.value = true;
    },
    pointed: (node) => {
      pointed.value = node;
    },
  };
  const close = client.watch(id, watcher);

  /** Sends one command at a time, so that a double click passes or undoes once. */
  async function send(command: Sent, request: () => Promise<Committed>, canRepeat = false) {
    if (sent.value) return;
    sent.value = command;
    const isAwaited = () => sent.value === command;
    for (let delay = FIRST_RESEND_MS; isAwaited(); delay = Math.min(2 * delay, LONGEST_RESEND_MS)) {
      try {
        command.seq = (await request()).seq;
        if (isAwaited()) heldUp.value = null;
        // A command that changed something stays awaited until its view arrives.
        if (command.seq > (view.value?.seq ?? 0)) return;
        break;
      } catch (error) {
        if (!canRepeat || !(error instanceof ClientError && PASSING.includes(error.code))) {
          report(error);
          break;
        }
        if (isAwaited()) heldUp.value = error.message;
        await pause(delay);
      }
    }
    if (isAwaited()) batch(forget);
  }

  async function act(action: Action, move: NodeMove | null = null) {
    const from = view.value;
    if (from) await send({ from, move }, () => client.act(id, action, from.seq));
  }

  /** Plays for the side to move: a stone, a handicap stone, or with null a pass. */
  async function play(point: Point | null) {
    if (!timed.value) return;
    const { game: from, at: since } = timed.value;
    const { board, phase, moves, seq, toMove, clock } = from;
    const move = { colour: toMove, point };
    const at = point === null ? "pass" : (board.pointNames[point] ?? "");
    if (phase === "placing") return act({ type: "place", at }, move);
    const request = {
      number: moves.length + 1,
      at,
      after: seq,
      ...(clock?.running && { spent: Math.round(clock.elapsedMs + now() - since) }),
    };
    await send({ from, move }, () => client.move(id, request), true);
  }

  return {
    view: computed(() => view.value),
    /** Unlike `view`, this also changes when only the clock is corrected. */
    timed: computed(() => timed.value),
    presence: computed(() => (connected.value ? presence.value : null)),
    connected: computed(() => connected.value),
    trouble: computed(() => trouble.value),
    gone: computed(() => gone.value),
    /** The id of the node that a review is at: null if the server does not know, else not yet said. */
    pointed: computed(() => pointed.value),
    /** Our own move, from the click until a view that holds it. */
    pendingMove: computed(() => sent.value?.move ?? null),
    /** Why that move is being sent again. It goes on being sent after the session is closed. */
    heldUp: computed(() => heldUp.value),
    play,
    act: (action: Action) => act(action),
    close,
  };
}

export type Session = ReturnType<typeof openSession>;
