import type { NodeView, Stone } from "../api/generated";
import type { Colour, PerPoint } from "../board/view";

/** The stones at one node of a game tree. It reaches another by the steps between the two. */
export class TreeWalker {
  private readonly nodes: readonly NodeView[];
  private readonly stones: (Colour | null)[];
  /** -1 is the empty board before the root. */
  private at = -1;

  constructor(nodes: readonly NodeView[], points: number) {
    this.nodes = nodes;
    this.stones = new Array(points).fill(null);
  }

  stonesAt(target: number): PerPoint<Colour> {
    // A parent's index is below its child's, so the higher of two is never their common ancestor.
    const descent: NodeView[] = [];
    for (let meeting = target; this.at !== meeting; ) {
      const node = nodeAt(this.nodes, Math.max(this.at, meeting));
      if (this.at > meeting) {
        this.swap(node.added, node.removed);
        this.at = node.parent ?? -1;
      } else {
        descent.push(node);
        meeting = node.parent ?? -1;
      }
    }
    for (const node of descent.reverse()) this.swap(node.removed, node.added);
    this.at = target;
    return [...this.stones];
  }

  private swap(off: readonly Stone[], on: readonly Stone[]): void {
    for (const { point } of off) this.stones[point] = null;
    for (const { point, colour } of on) this.stones[point] = colour;
  }
}

export function nodeAt(nodes: readonly NodeView[], index: number): NodeView {
  const node = nodes[index];
  if (!node) throw new RangeError(`The game tree has no node ${index}`);
  return node;
}

/** Each node's children, the main line first. */
export function childrenOf(nodes: readonly NodeView[]): number[][] {
  const children = nodes.map((): number[] => []);
  nodes.forEach(({ parent }, index) => {
    if (parent !== null) children[parent]?.push(index);
  });
  return children;
}

/** What a node is known by through every edit, which may change its index. */
export const idAt = (nodes: readonly NodeView[], index: number) => nodes[index]?.id ?? index;

/** Undefined for a node that is not in the tree. */
export function indexOfId(nodes: readonly NodeView[], id: number): number | undefined {
  if (nodes[id] && idAt(nodes, id) === id) return id;
  const index = nodes.findLastIndex((node) => node.id === id);
  return index < 0 ? undefined : index;
}
