/** What a built-in shape's panel and a model's have in common. */
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { BoardInfo } from "../api/generated";
import { formsOf } from "../board/forms";
import { useBoard } from "../board/stage";
import { type ChosenSurface, chooseNewGame } from "../new-game/start";
import { t } from "../strings";
import { Button } from "../ui/Button";

/** Puts an empty board on show, to be turned and looked at. */
export function Preview({ board }: { board: BoardInfo }) {
  const source = useMemo(
    () => ({ state: signal({ ...formsOf(board), stones: board.pointNames.map(() => null) }) }),
    [board],
  );
  useBoard(source);
  return null;
}

export function PlayButton({ on }: { on: ChosenSurface | undefined }) {
  return (
    <Button
      class="primary"
      label={t.gallery.play}
      disabled={!on}
      onClick={() => on && chooseNewGame({}, on)}
    />
  );
}
