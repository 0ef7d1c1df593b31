/** Makes whole views of the short messages that follow a connection's first view. */
import type { GameView, IllegalPoint, Moved, SocketMessage } from "./generated";
import { withPatch } from "./patch";

export type Change = Extract<SocketMessage, { type: "moved" | "said" | "edited" | "beat" }>;

/** As many as a whole view holds. */
const MOST_MESSAGES = 200;

/** The view as it would have been sent `ms` later. */
function aged(game: GameView, ms: number): GameView {
  const { clock, online } = game;
  const claim = online?.claim;
  return {
    ...game,
    ...(clock?.running && { clock: { ...clock, elapsedMs: clock.elapsedMs + ms } }),
    ...(claim && {
      online: { ...online, claim: { ...claim, inMs: Math.max(0, claim.inMs - ms) } },
    }),
  };
}

function withMove({ undoAskedBy: _, ...game }: GameView, moved: Moved): GameView {
  const { seq, at, node, toMove, thinking, forbidden, clock, claim, you } = moved;
  const reasons = new Map<number, IllegalPoint["reason"]>();
  for (const { point, reason } of game.illegal)
    if (reason === "occupied") reasons.set(point, reason);
  for (const { point } of node.removed) reasons.delete(point);
  for (const { point } of node.added) reasons.set(point, "occupied");
  for (const { point, reason } of forbidden) reasons.set(point, reason);
  const illegal = [...reasons].map(([point, reason]) => ({ point, reason }));
  return {
    ...game,
    seq,
    moves: [...game.moves, at],
    nodes: [...game.nodes, node],
    current: game.nodes.length,
    toMove,
    thinking,
    legal: [...game.board.pointNames.keys()].filter((point) => !reasons.has(point)),
    illegal: illegal.sort((a, b) => a.point - b.point),
    ...(clock && { clock }),
    ...(game.online && { online: { ...game.online, claim } }),
    you,
  };
}

/**
 * The view after a change that came `ms` after `game` did, or null if something was missed between
 * the two.
 */
export function fold(game: GameView, change: Change, ms: number): GameView | null {
  if (change.type === "moved") {
    return change.moved.seq === game.seq + 1 ? withMove(game, change.moved) : null;
  }
  if (change.type === "edited") {
    return change.patch.seq === game.seq + 1 ? withPatch(game, change.patch) : null;
  }
  const later = aged(game, ms);
  const { clock, online } = later;
  if (change.type === "beat") {
    const { seq, elapsedMs } = change;
    if (seq > game.seq) return null;
    const corrects = clock && seq === game.seq && elapsedMs !== null;
    return corrects ? { ...later, clock: { ...clock, elapsedMs } } : later;
  }
  const { seq, message } = change;
  if (seq !== game.seq + 1 || !online) return null;
  const chat = message ? [...online.chat, message].slice(-MOST_MESSAGES) : online.chat;
  return { ...later, seq, online: { ...online, chat } };
}
