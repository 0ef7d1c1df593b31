import { useState } from "preact/hooks";
import type { GameView } from "../api/generated";
import { CornerEditor } from "../picture/CornerEditor";
import { SizeField } from "../picture/fields";
import { guessedCorners, inOrder } from "../picture/geometry";
import { t } from "../strings";
import { Button } from "../ui/Button";
import type { Filming } from "./filming";
import type { HandGrid } from "./rig";

interface Props {
  filming: Filming;
  game: GameView;
  /** The frame to mark. The recording goes on behind it. */
  still: HTMLCanvasElement;
  onDone(): void;
}

/** The grid by hand, for a board that the camera misplaces or cannot find. */
export function GridPanel({ filming, game, still, onDone }: Props) {
  const marked = filming.grid.value;
  const [corners, setCorners] = useState(
    () => marked?.corners ?? filming.reply.peek()?.reading?.corners ?? guessedCorners(still),
  );
  const [size, setSize] = useState(game.recording?.sizeKnown ? game.board.width : null);
  const ordered = inOrder(corners);
  const { width, height } = still;
  function use(grid: HandGrid | null) {
    filming.markGrid(grid);
    onDone();
  }
  return (
    <>
      <CornerEditor picture={still} corners={corners} size={size} onChange={setCorners} />
      <div class="panel-body snug corner-notes">
        <div class="status" role="status">
          <h2>{t.corners.heading}</h2>
          {!ordered && <p class="problem">{t.corners.crossed}</p>}
          <p class="muted">{t.corners.detail}</p>
        </div>
        {game.moves.length === 0 && <SizeField size={size} onChange={setSize} />}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          <Button label={t.common.cancel} onClick={onDone} />
          {marked && <Button label={t.corners.forget} onClick={() => use(null)} />}
          <Button
            class="primary"
            label={t.corners.use}
            disabled={!ordered}
            onClick={() => ordered && use({ corners: ordered, size, width, height })}
          />
        </div>
      </div>
    </>
  );
}
