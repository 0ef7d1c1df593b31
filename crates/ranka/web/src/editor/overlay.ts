/**
 * A record as it will look once the edits on their way are saved, as far as that can be told with
 * no rules: a stone is there at once, and what it captures goes when the server has said so.
 */
import type { Edit, GameView, Mark, NodeView, Stone } from "../api/generated";
import { indexOfId, nodeAt, TreeWalker } from "../game/tree";

export interface Unsaved {
  edit: Edit;
  /** The id, below 0, of the node that it adds, until that has its own. */
  made?: number;
}

export const isProvisional = (id: number) => id < 0;

export const isSameMark = (a: Mark, b: Mark) =>
  a.type === b.type &&
  a.point === b.point &&
  ("to" in a && a.to) === ("to" in b && b.to) &&
  ("text" in a && a.text) === ("text" in b && b.text);

function remarked(marks: readonly Mark[], remove: readonly Mark[], add: readonly Mark[]): Mark[] {
  const covers = (a: Mark, b: Mark) => !("to" in a || "to" in b) && a.point === b.point;
  const stays = (mark: Mark) =>
    ![...remove, ...add].some((other) => isSameMark(mark, other)) &&
    !add.some((other) => covers(other, mark));
  return [...marks.filter(stays), ...add];
}

function lay({ board }: GameView, nodes: NodeView[], { edit, made }: Unsaved): void {
  if (edit.type !== "move" && edit.type !== "setup" && edit.type !== "marks") return;
  let index = indexOfId(nodes, edit.node);
  if (index === undefined) return;
  if (made !== undefined) {
    const { moveNumber, prisoners } = nodeAt(nodes, index);
    const empty = { move: null, added: [], removed: [], comment: "" };
    index = nodes.push({ ...empty, id: made, parent: index, moveNumber, prisoners }) - 1;
  }
  const node = { ...nodeAt(nodes, index) };
  if (edit.type === "marks") node.marks = remarked(node.marks ?? [], edit.remove, edit.add);
  else if (edit.type === "move") {
    const { at, colour = "black" } = edit;
    const point = at === "pass" ? null : board.pointNames.indexOf(at);
    node.move = { colour, point };
    node.moveNumber += 1;
    node.added = point === null ? [] : [{ point, colour }];
  } else {
    const under = new TreeWalker(nodes, board.pointNames.length).stonesAt(node.parent ?? -1);
    for (const { at, colour } of edit.stones) {
      const point = board.pointNames.indexOf(at);
      const stood = under[point] ?? null;
      const holding = (stones: Stone[], stone: typeof colour) => [
        ...stones.filter((other) => other.point !== point),
        ...(stone && colour !== stood ? [{ point, colour: stone }] : []),
      ];
      [node.added, node.removed] = [holding(node.added, colour), holding(node.removed, stood)];
    }
    if (edit.toMove) node.toMove = edit.toMove;
  }
  nodes[index] = node;
}

export function overlaid(game: GameView, unsaved: readonly Unsaved[]): GameView {
  if (unsaved.length === 0) return game;
  const nodes = [...game.nodes];
  for (const entry of unsaved) lay(game, nodes, entry);
  return { ...game, nodes };
}
