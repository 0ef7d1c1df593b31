import { t } from "../strings";
import { switchBoard, wantedView } from "./choice";

/** Names the view that it leads to. */
export function ViewSwitch() {
  const { short, label, tip } = wantedView.value === "3d" ? t.board.toFlat : t.board.to3d;
  return (
    <button
      type="button"
      class="button view-switch"
      aria-label={label}
      title={tip}
      onClick={switchBoard}
    >
      {short}
    </button>
  );
}
