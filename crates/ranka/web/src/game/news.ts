/** What happened between two views of a game, in sentences to be read out. */
import type { GameView, NodeView } from "../api/generated";
import { placeOn } from "../board/forms";
import type { Point } from "../board/view";
import { t } from "../strings";
import { moveText, statusOf } from "./status";
import { nodeAt } from "./tree";
import { leadText } from "./wording";

/** A longer list of captured stones is no help by ear. */
const MOST_NAMED = 8;

const namesOf = ({ board }: GameView, points: readonly Point[]) =>
  points.map((point) => placeOn(board, point));

function told(game: GameView, node: NodeView): string[] {
  const taken = node.removed.map(({ point }) => point);
  const named = taken.length > 0 && taken.length <= MOST_NAMED;
  return [moveText(game, node) ?? "", named ? t.spoken.capturedAt(namesOf(game, taken)) : ""];
}

function moves(before: GameView, after: GameView): string[] {
  const differs = before.moves.findIndex((move, index) => move !== after.moves[index]);
  const shared = differs < 0 ? before.moves.length : differs;
  const undone = before.moves.length - shared;
  const placed = after.setup
    .filter((at) => !before.setup.includes(at))
    .map((at) => after.board.pointNames.indexOf(at));
  return [
    undone > 0 ? t.spoken.undone(undone) : "",
    ...namesOf(after, placed).map(t.spoken.placed),
    ...after.nodes.flatMap((node) => (node.moveNumber > shared ? told(after, node) : [])),
  ];
}

function standing(game: GameView): string[] {
  const { headline, detail, mood } = statusOf(game);
  if (mood === "waiting") return [];
  // The last move has been told already, a pass too.
  const lastMove = moveText(game, nodeAt(game.nodes, game.current));
  return [mood === "attention" ? "" : headline, detail === lastMove ? "" : (detail ?? "")];
}

function marks(before: GameView, after: GameView): string[] {
  if (after.phase !== "counting" || !after.count) return [];
  const [was, now] = [before.count?.dead ?? [], after.count.dead];
  const dead = now.filter((point) => !was.includes(point));
  const alive = was.filter((point) => !now.includes(point));
  if (before.count && dead.length + alive.length === 0) return [];
  return [
    dead.length > 0 ? t.spoken.dead(namesOf(after, dead)) : "",
    alive.length > 0 ? t.spoken.alive(namesOf(after, alive)) : "",
    leadText(after.count.result),
  ];
}

/** With no view `before`, the player has just sat down, and hears the last move only. */
export function newsOf(before: GameView | null, after: GameView): string[] {
  const played = before ? moves(before, after) : told(after, nodeAt(after.nodes, after.current));
  const now = standing(after);
  const changed = !before || played.some(Boolean) || standing(before).join() !== now.join();
  const marked = marks(before ?? { ...after, count: null }, after);
  return [...played, ...(changed ? now : []), ...marked].filter(Boolean);
}
