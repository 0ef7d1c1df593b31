import type { Colour } from "../api/generated";
import { Icon } from "../ui/Icon";
import { Stone } from "../ui/Stone";

interface Props {
  title: string;
  detail?: string;
  /** A tick, a cross, or the stone of the side to play. */
  sign: "right" | "wrong" | Colour | null;
}

/** Where an exercise stands. It keeps its height, so that the buttons below it hold still. */
export function Verdict({ title, detail, sign }: Props) {
  return (
    <div class="verdict" data-sign={sign} aria-live="polite" aria-atomic="true">
      {(sign === "black" || sign === "white") && <Stone colour={sign} />}
      {(sign === "right" || sign === "wrong") && (
        <Icon name={sign === "right" ? "tick" : "cross"} />
      )}
      <p>
        <strong>{title}</strong> <span class="muted small">{detail}</span>
      </p>
    </div>
  );
}
