/** What an online game asks of its player, and what is news to them. */
import type { ChatMessage, GameView } from "../api/generated";
import { isOurTurn, other, ownColour } from "../game/seats";
import { nameOf } from "../game/wording";
import { t } from "../strings";

/** It lasts until the player answers. */
export type Want = "turn" | "undo" | "count" | "rematch";
/** It needs no answer. */
export type Happening = "begun" | "over" | "message";

export function wantOf(game: GameView): Want | null {
  const own = ownColour(game);
  if (!own) return null;
  if (game.undoAskedBy === other(own)) return "undo";
  if (isOurTurn(game)) return "turn";
  if (game.phase === "counting" && game.count?.accepted[own] === false) return "count";
  return game.online?.rematchAskedBy === other(own) ? "rematch" : null;
}

export function newMessages(before: GameView, after: GameView): ChatMessage[] {
  return after.online?.chat.filter(({ seq }) => seq > before.seq) ?? [];
}

export function happeningOf(before: GameView, after: GameView): Happening | null {
  const own = ownColour(after);
  if (!own) return null;
  if (before.phase !== "finished" && after.phase === "finished") return "over";
  if (before.phase === "waiting" && after.phase !== "waiting") return "begun";
  return newMessages(before, after).some(({ seat }) => seat === other(own)) ? "message" : null;
}

/** Whether a change to the dead stones has taken an acceptance back. */
export function wasCleared(before: GameView, after: GameView): boolean {
  const isAccepted = ({ count }: GameView) => count?.accepted.black || count?.accepted.white;
  const stillCounting = before.phase === "counting" && after.phase === "counting";
  return stillCounting && !!isAccepted(before) && !isAccepted(after);
}

/** How our own request has ended, where nothing else on the screen would show it. */
export function answerText(before: GameView, after: GameView): string | null {
  const own = ownColour(after);
  if (!own) return null;
  const isSamePlace = before.phase === after.phase && before.moves.length === after.moves.length;
  if (before.undoAskedBy === own && !after.undoAskedBy && isSamePlace) return t.asks.undoDeclined;
  const isDropped = !after.online?.rematchAskedBy && !after.online?.rematch;
  return before.online?.rematchAskedBy === own && isDropped ? t.asks.rematchDeclined : null;
}

export function opponentName(game: GameView): string {
  return nameOf(game, other(ownColour(game) ?? game.toMove));
}
