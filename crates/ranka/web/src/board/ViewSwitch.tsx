import { t } from "../strings";
import { canLieFlat, isSurface, switchBoard, wants3d } from "./choice";
import { switchKey } from "./keys";

/** Names the view that it leads to. A board that cannot lie flat has no other. */
export function ViewSwitch() {
  if (!canLieFlat.value) return null;
  const { short, label, tip } = wants3d.value ? t.board.toFlat : t.board.to3d;
  return (
    <button
      type="button"
      class="button view-switch"
      aria-label={label}
      title={tip(switchKey(isSurface.value))}
      onClick={switchBoard}
    >
      {short}
    </button>
  );
}
