import { batch, computed, signal } from "@preact/signals";
import type { GameView } from "../api/generated";
import { formsOf } from "../board/forms";
import type { BoardSource } from "../board/stage";
import type { Marker, ScreenState } from "../board/view";
import { childrenOf, idAt, nodeAt, TreeWalker } from "../game/tree";
import { type DeskProps, layer } from "./desk";
import { drawn, numbered } from "./markup";

/** How many of the last moves have their numbers on their stones. */
export const numbersReach = signal(0);

/** A place in a game tree, and the line through it that the buttons and the slider follow. */
export function openStudy({ nodes, board }: Pick<GameView, "nodes" | "board">, start = 0) {
  const children = childrenOf(nodes);
  const walker = new TreeWalker(nodes, board.pointNames.length);
  /** The child last taken from each node, so that going back and forth keeps to a variation. */
  const taken = new Map<number, number>();
  const line = signal<readonly number[]>([0]);
  const depth = signal(0);

  const current = computed(() => line.value[depth.value] ?? 0);
  const node = computed(() => nodeAt(nodes, current.value));
  const next = computed(() => line.value[depth.value + 1]);
  const variations = computed(() => {
    const following = children[current.value] ?? [];
    return following.length > 1 ? following : [];
  });

  const onwardFrom = (index: number) => taken.get(index) ?? children[index]?.[0];

  /** Turns the line so that it runs through `target`, and gives the depth of that node. */
  function runThrough(target: number): number {
    const path = [target];
    for (let child = target, { parent } = nodeAt(nodes, child); parent !== null; ) {
      taken.set(parent, child);
      path.push(parent);
      child = parent;
      parent = nodeAt(nodes, child).parent;
    }
    const targetDepth = path.reverse().length - 1;
    for (let at = onwardFrom(target); at !== undefined; at = onwardFrom(at)) path.push(at);
    line.value = path;
    return targetDepth;
  }

  function goTo(target: number) {
    batch(() => {
      depth.value = runThrough(target);
    });
  }

  function seek(to: number) {
    depth.value = Math.max(0, Math.min(to, line.value.length - 1));
  }

  /** Points the line at another of the next moves, without stepping onto it. */
  function cycleVariation(by: 1 | -1) {
    const choices = variations.value;
    const chosen = choices.at((choices.indexOf(next.value ?? -1) + by) % choices.length);
    if (chosen !== undefined) runThrough(chosen);
  }

  const markers = computed(() =>
    variations.value.flatMap((index): Marker[] => {
      const point = nodeAt(nodes, index).move?.point ?? null;
      const shape = index === next.value ? "dot" : "ring";
      return point === null ? [] : [{ point, shape, tone: "info" }];
    }),
  );

  const stones = computed(() => walker.stonesAt(current.value));
  const markup = computed(() => drawn(node.value.marks));

  const moveNumbers = computed(() =>
    numbered(nodes, current.value, stones.value, numbersReach.value),
  );

  const source: BoardSource = {
    state: computed((): ScreenState => {
      const { markers: shapes, labels, lines } = markup.value;
      const marked = new Set([...shapes, ...labels].map(({ point }) => point));
      const isFree = ({ point }: { point: number }) => !marked.has(point);
      return {
        ...formsOf(board),
        stones: stones.value,
        lastMove: node.value.move?.point,
        focus: node.value.move?.point,
        prisoners: node.value.prisoners,
        markers: layer.value?.secretive ? shapes : [...shapes, ...markers.value.filter(isFree)],
        labels: [...labels, ...moveNumbers.value.filter(isFree)],
        lines,
      };
    }),
    move: computed(() => node.value.moveNumber),
    stepping: true,
    pick(point) {
      const child = children[current.value]?.find((i) => nodeAt(nodes, i).move?.point === point);
      if (child !== undefined) goTo(child);
    },
  };

  goTo(nodes[start] ? start : 0);
  return {
    source,
    /** Each node's children, the main line first. */
    children,
    /** The nodes from the root through the current one to the end of its variation. */
    line: computed(() => line.value),
    current,
    node,
    next,
    variations,
    depth: computed(() => depth.value),
    lastDepth: computed(() => line.value.length - 1),
    lastMoveNumber: computed(() => nodeAt(nodes, line.value.at(-1) ?? 0).moveNumber),
    goTo,
    seek,
    step: (by: number) => seek(depth.value + by),
    cycleVariation,
  };
}

export type Study = ReturnType<typeof openStudy>;

/** The same node on the same line, or as much of the way there as is left. */
export function carriedOver(
  game: GameView,
  before: DeskProps,
  resolve = (id: number) => id,
): Study {
  const indexes = new Map(game.nodes.map((_, index) => [idAt(game.nodes, index), index]));
  const line: number[] = [];
  for (const old of before.study.line.peek()) {
    const index = indexes.get(resolve(idAt(before.game.nodes, old)));
    if (index === undefined || nodeAt(game.nodes, index).parent !== (line.at(-1) ?? null)) break;
    line.push(index);
  }
  const study = openStudy(game, line.at(-1));
  study.seek(Math.min(before.study.depth.peek(), line.length - 1));
  return study;
}
