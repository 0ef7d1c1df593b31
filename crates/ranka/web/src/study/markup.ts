import type { Colour, Mark, NodeView } from "../api/generated";
import type { Label, Line, Marker, MarkerShape, PerPoint } from "../board/view";
import { nodeAt } from "../game/tree";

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

/** For the stones at the node with this index: the number of the move that put each there, up to `reach` moves back. */
export function numbered(
  nodes: readonly NodeView[],
  index: number,
  stones: PerPoint<Colour>,
  reach: number,
): Label[] {
  const labels: Label[] = [];
  const seen = new Set<number>();
  const oldest = nodeAt(nodes, index).moveNumber - reach;
  for (let at: number | null = index; at !== null; ) {
    const { added, move, moveNumber, parent }: NodeView = nodeAt(nodes, at);
    if (moveNumber <= oldest) break;
    for (const { point } of added) {
      const isItsStone = !seen.has(point) && stones[point] && point === move?.point;
      if (isItsStone) labels.push({ point, text: `${moveNumber}` });
      seen.add(point);
    }
    at = parent;
  }
  return labels;
}
