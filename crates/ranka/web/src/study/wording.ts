import type { GameView, NodeMove } from "../api/generated";
import { placeOn } from "../board/forms";
import { t } from "../strings";

export const placeText = ({ board }: GameView, { point }: NodeMove) =>
  point === null ? t.game.pass : placeOn(board, point);
