import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { GameView } from "../api/generated";
import { formsOf } from "../board/forms";
import type { BoardSource } from "../board/stage";
import type { Ghost, Point, ScreenState } from "../board/view";
import { dismissNotice, notify, notifyWhile } from "../shell/notices";
import { t } from "../strings";
import { isOurTurn } from "./seats";
import type { Session } from "./session";
import { nodeAt, TreeWalker } from "./tree";

export function positionOf(game: GameView): ScreenState {
  const { board, nodes, current, count } = game;
  const node = nodeAt(nodes, current);
  return {
    ...formsOf(board),
    stones: new TreeWalker(nodes, board.pointNames.length).stonesAt(current),
    lastMove: node.move?.point,
    prisoners: node.prisoners,
    dead: count?.dead,
    territory: count?.territory,
  };
}

/** The point of the last move, if it is the opponent's and was not uncovered by an undo. */
function opponentsMove(game: ReadonlySignal<GameView>): ReadonlySignal<Point | null> {
  const played = computed(() => game.value.moves.length);
  let before = 0;
  return computed(() => {
    const isNew = played.value > before;
    before = played.value;
    const { nodes, current, you } = game.peek();
    const { move } = nodeAt(nodes, current);
    return isNew && move && !you.seats.includes(move.colour) ? move.point : null;
  });
}

/** The board of a game being played: its stones, the ghost stone, and what a click does. */
export function playBoard(
  session: Session,
  game: ReadonlySignal<GameView>,
  followsMoves: () => boolean = () => true,
): BoardSource {
  const aim = signal<Point | null>(null);
  // A message in the chat makes a new view of the same position, which needs no drawing.
  const nodes = computed(() => game.value.nodes);
  const count = computed(() => game.value.count);
  const position = computed(() =>
    positionOf({ ...game.peek(), nodes: nodes.value, count: count.value }),
  );
  const answer = opponentsMove(game);
  const focus = computed(() => (followsMoves() ? answer.value : null));
  const illegal = computed(() => new Map(game.value.illegal.map((i) => [i.point, i.reason])));

  // Kept apart from the ghost, so that a moving pointer leaves `stones` the same array.
  const withOwnMove = computed((): ScreenState => {
    const move = session.pendingMove.value;
    if (!move || move.point === null) return position.value;
    const stones = [...position.value.stones];
    stones[move.point] = move.colour;
    return { ...position.value, stones, lastMove: move.point };
  });

  const ghost = computed((): Ghost | null => {
    const point = aim.value;
    if (point === null || !isOurTurn(game.value) || session.pendingMove.value) return null;
    if (position.value.stones[point]) return null;
    return { point, colour: game.value.toMove, legal: !illegal.value.has(point) };
  });

  function toggleDead(point: Point) {
    const { count, board } = game.value;
    const at = board.pointNames[point];
    if (!count || !at || !position.value.stones[point]) return;
    void session.act({ type: "mark", at, dead: !count.dead.includes(point) });
  }

  /** Chooses a point, or with null passes. */
  function choose(point: Point | null, onlyLooking = false) {
    const { phase, you } = game.value;
    // A move is sent until it arrives, so it alone need not wait for the connection.
    if (phase === "finished" || (phase !== "playing" && !session.connected.value)) return;
    if (you.seats.length === 0) return notify(t.status.watching);
    if (phase === "counting") return point === null ? undefined : toggleDead(point);
    if (onlyLooking) return;
    const isWaiting = () => !isOurTurn(game.value);
    if (isWaiting()) return notifyWhile(t.status.notYourTurn, isWaiting);
    if (point === null && phase === "placing") return notify(t.status.placing);
    const reason = point === null ? undefined : illegal.value.get(point);
    if (reason) return notify(t.illegal[reason]);
    dismissNotice();
    void session.play(point);
  }

  return {
    state: computed(() => ({ ...withOwnMove.value, ghost: ghost.value, focus: focus.value })),
    hover: (point) => {
      aim.value = point;
    },
    // A finger cannot hover, so it taps a stone to look at it, and needs no telling off.
    pick: (point, by) => choose(point, by === "touch" && !!position.value.stones[point]),
    pass: () => choose(null),
    move: computed(() => game.value.moves.length),
  };
}
