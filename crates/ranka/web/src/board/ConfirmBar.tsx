import { t } from "../strings";
import { Button } from "../ui/Button";
import { confirmHeld, dropAim, heldPoint } from "./aim";
import { placeName } from "./forms";
import { shownState } from "./stage";

/** Takes the place of a screen's buttons while a finger's ghost stone waits to be played. */
export function ConfirmBar() {
  const point = heldPoint.value;
  const state = shownState.peek();
  if (point === null || !state) return null;
  return (
    <div class="confirm-bar button-row">
      <Button label={t.common.cancel} onClick={dropAim} />
      <Button
        class="primary"
        label={t.board.confirm(placeName(state, point))}
        onClick={confirmHeld}
      />
    </div>
  );
}
