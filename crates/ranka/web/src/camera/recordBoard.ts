/** The board as recorded, and the corrections that begin with a tap on it. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { client } from "../api";
import type { Correction, GameView, NodeView } from "../api/generated";
import type { BoardSource } from "../board/stage";
import type { BoardState, Marker, Point } from "../board/view";
import { nodeAt, TreeWalker } from "../game/tree";
import { notifyError } from "../shell/notices";
import { t } from "../strings";

/** A point that was tapped, in the record as it then stood. */
export interface Chosen {
  readonly point: Point;
  readonly game: GameView;
  /** The node that put the stone there; none for an empty point. */
  readonly origin?: NodeView;
  /** The next tap says where that move belongs. */
  readonly shifting?: boolean;
}

function originOf({ nodes, current }: GameView, point: Point): NodeView | undefined {
  for (let at: number | null = current; at !== null; at = nodeAt(nodes, at).parent) {
    const node = nodeAt(nodes, at);
    if (node.added.some((stone) => stone.point === point)) return node;
    if (node.removed.some((stone) => stone.point === point)) break;
  }
  return undefined;
}

export function recordBoard(view: ReadonlySignal<GameView>) {
  const correcting = signal(false);
  const chosen = signal<Chosen | null>(null);
  /** One correction at a time, so that a double tap does not take back two moves. */
  const sending = signal(false);
  const question = computed(() => view.value.recording?.questions[0]);
  const stones = computed(() => {
    const { nodes, board, current } = view.value;
    return new TreeWalker(nodes, board.pointNames.length).stonesAt(current);
  });

  async function send(correction: Correction, after = view.value.seq) {
    if (sending.value) return;
    sending.value = true;
    try {
      await client.correct(view.value.id, correction, after);
    } catch (error) {
      notifyError(error);
    }
    chosen.value = null;
    sending.value = false;
  }

  function pick(point: Point) {
    const [game, before] = [view.value, chosen.value];
    const at = game.board.pointNames[point];
    correcting.value = true;
    if (before?.shifting && before.origin && at) {
      void send({ type: "change", number: before.origin.moveNumber, at }, before.game.seq);
    } else chosen.value = { point, game, origin: originOf(game, point) };
  }

  const source: BoardSource = {
    state: computed((): BoardState => {
      const { board, nodes, current } = view.value;
      const { move, prisoners } = nodeAt(nodes, current);
      const ring = (point: Point): Marker => ({ point, shape: "ring", tone: "bad" });
      return {
        grid: board,
        stones: stones.value,
        lastMove: move?.point,
        prisoners,
        markers: question.value?.points.map(ring),
        cursor: chosen.value?.point,
      };
    }),
    move: computed(() => view.value.moves.length),
    help: t.correcting.keys,
    pick,
  };
  return { source, correcting, chosen, sending, question, send };
}

export type RecordBoard = ReturnType<typeof recordBoard>;
