/** What a click on a point does with each tool. */
import type { Colour, Edit, GameView, Mark } from "../api/generated";
import type { PerPoint, Point } from "../board/view";
import { other } from "../game/seats";
import { nodeAt } from "../game/tree";
import { isSameMark } from "./overlay";

export const TOOLS = [
  "move",
  "black",
  "white",
  "erase",
  "line",
  "arrow",
  "triangle",
  "square",
  "circle",
  "cross",
  "letter",
  "number",
  "text",
] as const;

export type Tool = (typeof TOOLS)[number];

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

/** Whose turn it is after the node with this index. */
export function toMoveAt({ nodes, first }: GameView, index: number): Colour {
  for (let at: number | null = index; at !== null; at = nodeAt(nodes, at).parent) {
    const { toMove, move } = nodeAt(nodes, at);
    if (toMove) return toMove;
    if (move) return other(move.colour);
  }
  return first;
}

/** The first letter or number that no label has yet. */
function nextLabel(tool: "letter" | "number", marks: readonly Mark[]): string {
  const used = new Set(marks.map((mark) => ("text" in mark ? mark.text : "")));
  const letter = tool === "letter" && LETTERS.find((text) => !used.has(text));
  let number = 1;
  while (used.has(`${number}`)) number++;
  return letter || `${number}`;
}

export interface Click {
  /** The node's id. */
  readonly node: number;
  readonly marks: readonly Mark[];
  readonly stones: PerPoint<Colour>;
  readonly point: Point;
  readonly at: string;
  /** Where a line or an arrow began. */
  readonly from: Point | null;
  /** For a label of free text. */
  readonly text: string;
}

/** A second click with the same tool takes away what the first one put there. */
export function editFor(tool: Exclude<Tool, "move">, click: Click): Edit | null {
  const { node, marks, stones, point, at, from, text } = click;
  const put = (colour: Colour | null): Edit => ({ type: "setup", node, stones: [{ at, colour }] });
  const lift = (remove: Mark[]): Edit => ({ type: "marks", node, remove, add: [] });
  const toggle = (mark: Mark): Edit =>
    marks.some((other) => isSameMark(mark, other))
      ? lift([mark])
      : { type: "marks", node, remove: [], add: [mark] };
  const here = marks.filter((mark) => mark.point === point || ("to" in mark && mark.to === point));
  const labels = here.filter(({ type }) => type === "label");
  switch (tool) {
    case "black":
    case "white":
      return put(stones[point] === tool ? null : tool);
    case "erase":
      if (here.length > 0) return lift(here);
      return stones[point] ? put(null) : null;
    case "line":
    case "arrow":
      return from === null || from === point
        ? null
        : toggle({ type: tool, point: from, to: point });
    case "letter":
    case "number":
      if (labels.length > 0) return lift(labels);
      return toggle({ type: "label", point, text: nextLabel(tool, marks) });
    case "text":
      if (text.trim()) return toggle({ type: "label", point, text: text.trim() });
      return labels.length > 0 ? lift(labels) : null;
    default:
      return toggle({ type: tool, point });
  }
}
