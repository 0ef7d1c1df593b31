import type { GameView, NodeMove } from "../api/generated";
import { placeOn } from "../board/forms";
import { t } from "../strings";

export const placeText = ({ board }: GameView, { point }: NodeMove) =>
  point === null ? t.game.pass : placeOn(board, point);

export function moveText(game: GameView, move: NodeMove): string {
  const colour = t.colours[move.colour];
  return move.point === null ? t.study.passes(colour) : t.study.move(colour, placeText(game, move));
}
