/** Makes a record's next view of the one before and a patch. */
import type { GameView, NodeView, Patch, Run } from "./generated";

function spliced(old: readonly NodeView[], runs: readonly Run[]): NodeView[] {
  const nodes: NodeView[] = [];
  const idOf = (index: number) => old[index]?.id ?? index;
  /** Each id's new index. A parent always has its own before a child asks for it. */
  const indexes = new Map<number, number>();
  function keep(node: NodeView, was: number) {
    const [id, index] = [idOf(was), nodes.length];
    const parent = node.parent === null ? null : (indexes.get(idOf(node.parent)) ?? 0);
    indexes.set(id, index);
    if (was === index && parent === node.parent) return nodes.push(node);
    const { id: _, ...rest } = node;
    return nodes.push({ ...rest, parent, ...(id !== index && { id }) });
  }
  for (const run of runs) {
    if (run.type === "kept") {
      const { from, count } = run;
      for (const [offset, node] of old.slice(from, from + count).entries())
        keep(node, from + offset);
    } else {
      for (const node of run.nodes) indexes.set(node.id ?? nodes.length, nodes.push(node) - 1);
    }
  }
  return nodes;
}

function movesTo(nodes: readonly NodeView[], end: number, names: readonly string[]): string[] {
  const moves: string[] = [];
  for (let node = nodes[end]; node; node = node.parent === null ? undefined : nodes[node.parent]) {
    const point = node.move?.point;
    if (point !== undefined) moves.push(point === null ? "pass" : (names[point] ?? ""));
  }
  return moves.reverse();
}

export function withPatch(game: GameView, { runs, ...fields }: Patch): GameView {
  const [first, second] = runs;
  if (!second && first?.type === "kept" && first.count === game.nodes.length) {
    return { ...game, ...fields };
  }
  const nodes = spliced(game.nodes, runs);
  return {
    ...game,
    ...fields,
    nodes,
    moves: movesTo(nodes, fields.current, game.board.pointNames),
  };
}
