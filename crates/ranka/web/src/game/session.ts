import { batch, computed, signal } from "@preact/signals";
import type { Client } from "../api/client";
import type { Action, Committed, GameView, NodeMove } from "../api/generated";
import type { Point } from "../board/view";

/** A command that was sent, and whose effect has not been seen yet. */
interface Sent {
  readonly after: number;
  readonly move: NodeMove | null;
}

/** One open game: its newest view, and the commands that change it. */
export function openSession(client: Client, id: string, report: (error: unknown) => void) {
  const view = signal<GameView | null>(null);
  const connected = signal(true);
  const trouble = signal<string | null>(null);
  const gone = signal(false);
  const sent = signal<Sent | null>(null);
  const awaited = computed(() => (sent.value?.after === view.value?.seq ? sent.value : null));

  const close = client.watch(id, {
    view: (game) =>
      batch(() => {
        view.value = game;
        trouble.value = null;
      }),
    connected: (now) =>
      batch(() => {
        connected.value = now;
        trouble.value = null;
      }),
    trouble: (message) => {
      trouble.value = message;
    },
    gone: () => {
      gone.value = true;
    },
  });

  /** Sends one command at a time, so that a double click passes or undoes once. */
  async function send(move: NodeMove | null, request: (game: GameView) => Promise<Committed>) {
    const game = view.value;
    if (!game || awaited.value) return;
    const command = { after: game.seq, move };
    sent.value = command;
    try {
      // A command that changed something stays awaited until its view arrives.
      if ((await request(game)).seq > command.after) return;
    } catch (error) {
      report(error);
    }
    if (sent.value === command) sent.value = null;
  }

  /** Plays for the side to move: a stone, a handicap stone, or with null a pass. */
  async function play(point: Point | null) {
    if (!view.value) return;
    await send({ colour: view.value.toMove, point }, ({ board, phase, moves, seq }) => {
      const at = point === null ? "pass" : (board.pointNames[point] ?? "");
      return phase === "placing"
        ? client.act(id, { type: "place", at }, seq)
        : client.move(id, { number: moves.length + 1, at, after: seq });
    });
  }

  return {
    view: computed(() => view.value),
    connected: computed(() => connected.value),
    trouble: computed(() => trouble.value),
    gone: computed(() => gone.value),
    /** Our own move, from the click until a view that holds it. */
    pendingMove: computed(() => awaited.value?.move ?? null),
    play,
    act: (action: Action) => send(null, ({ seq }) => client.act(id, action, seq)),
    close,
  };
}

export type Session = ReturnType<typeof openSession>;
