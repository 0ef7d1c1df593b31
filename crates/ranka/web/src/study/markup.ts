import type { Mark } from "../api/generated";
import type { Label, Line, Marker, MarkerShape } from "../board/view";

const SHAPES = {
  circle: "ring",
  triangle: "triangle",
  square: "square",
  cross: "cross",
  selected: "dot",
} as const satisfies Record<string, MarkerShape>;

/** A node's markup, as the board draws it. */
export function drawn(marks: readonly Mark[] = []) {
  const markers: Marker[] = [];
  const labels: Label[] = [];
  const lines: Line[] = [];
  for (const mark of marks) {
    const { point } = mark;
    if (mark.type === "label") labels.push({ point, text: mark.text });
    else if ("to" in mark) lines.push({ from: point, to: mark.to, arrow: mark.type === "arrow" });
    else markers.push({ point, shape: SHAPES[mark.type], tone: "neutral" });
  }
  return { markers, labels, lines };
}
