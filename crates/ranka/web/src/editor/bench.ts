/** The editor's hold on the board: the tool in hand, its ghost, and each thing that it can do. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { keepAsking } from "../aids/asking";
import { client } from "../api";
import type { Edit } from "../api/generated";
import type { Ghost, Point, ScreenState } from "../board/view";
import { other } from "../game/seats";
import { idAt, nodeAt } from "../game/tree";
import { dismissNotice, notify } from "../shell/notices";
import { t } from "../strings";
import type { DeskProps, Layer } from "../study/desk";
import type { Outbox } from "./outbox";
import { isProvisional } from "./overlay";
import { editFor, TOOLS, type Tool, toMoveAt } from "./tools";

/** A record that is being skimmed asks for nothing. */
const REST_MS = 60;

export function openBench(desk: ReadonlySignal<DeskProps>, outbox: Outbox) {
  const tool = signal<Tool>("move");
  const text = signal("");
  const aim = signal<Point | null>(null);
  const begun = signal<{ node: number; point: Point } | null>(null);

  const game = computed(() => desk.value.game);
  const study = computed(() => desk.value.study);
  const index = computed(() => study.value.current.value);
  const id = computed(() => idAt(game.value.nodes, index.value));
  const toMove = computed(() => toMoveAt(game.value, index.value));
  const from = computed(() => (begun.value?.node === id.value ? begun.value.point : null));
  /** The node that begins the variation that we are in, and its siblings. */
  const fork = computed(() => {
    const { line, depth, children } = study.value;
    const forks = line.value.slice(0, depth.value).map((node, at) => {
      const siblings = children[node] ?? [];
      return { place: siblings.indexOf(line.value[at + 1] ?? -1), last: siblings.length - 1 };
    });
    const { place = 0, last = 0 } = forks.findLast(({ last }) => last > 0) ?? {};
    return { canRise: place > 0, canSink: place < last, isAside: forks.some((f) => f.place > 0) };
  });

  const turn = keepAsking(
    () => {
      const { id: record, seq } = game.value;
      const isAsked = tool.value === "move" && !isProvisional(id.value);
      return isAsked ? { id: record, seq, node: index.value } : null;
    },
    (place) => client.turn(place),
    REST_MS,
  );
  const reasonAgainst = (point: Point | null) => {
    const answer = turn.value?.answer;
    if (answer?.toMove !== toMove.value) return undefined;
    return answer.forbidden.find((illegal) => illegal.point === point)?.reason;
  };

  function add(edit: Edit) {
    const isAfterMove = edit.type === "setup" && !!study.value.node.value.move;
    outbox.add(edit, edit.type === "move" || isAfterMove);
  }

  const childAt = (point: Point | null) =>
    study.value.children[index.value]?.find((child) => {
      const { move } = nodeAt(game.value.nodes, child);
      return move?.point === point && move.colour === toMove.value;
    });

  function play(point: Point | null) {
    const child = childAt(point);
    if (child !== undefined) return study.value.goTo(child);
    const isTaken = point !== null && study.value.source.state.value.stones[point];
    const reason = isTaken ? "occupied" : reasonAgainst(point);
    if (reason) return notify(t.illegal[reason]);
    dismissNotice();
    const at = point === null ? "pass" : (game.value.board.pointNames[point] ?? "");
    add({ type: "move", node: id.value, at, colour: toMove.value });
  }

  function pick(point: Point) {
    if (tool.value === "move") return play(point);
    const { node, source } = study.value;
    const edit = editFor(tool.value, {
      node: id.value,
      marks: node.value.marks ?? [],
      stones: source.state.value.stones,
      point,
      at: game.value.board.pointNames[point] ?? "",
      from: from.value,
      text: text.value,
    });
    const begins = (tool.value === "line" || tool.value === "arrow") && from.value === null;
    begun.value = begins ? { node: id.value, point } : null;
    if (edit) add(edit);
    else if (tool.value === "text") notify(t.editor.noText);
  }

  // A finger must confirm a ghost stone, which is worth a second tap only for a move.
  const canHover = matchMedia("(hover: hover)").matches;
  function ghostOn({ stones }: ScreenState): Ghost | null {
    const [point, held] = [aim.value, tool.value];
    // Asked whether or not anything is aimed at, so that the answer is there for the first tap.
    const reason = reasonAgainst(point);
    if (point === null || stones[point]) return null;
    if (held === "move") {
      return { point, colour: toMove.value, legal: !reason || childAt(point) !== undefined };
    }
    const isStone = held === "black" || held === "white";
    return isStone && canHover ? { point, colour: held, legal: true } : null;
  }

  const layer: Layer = {
    over(state) {
      const [start, to] = [from.value, aim.value];
      if (start === null) return { ...state, ghost: ghostOn(state) };
      const line = to !== null &&
        to !== start && { from: start, to, arrow: tool.value === "arrow" };
      return {
        ...state,
        markers: [...(state.markers ?? []), { point: start, shape: "dot", tone: "good" }],
        lines: [...(state.lines ?? []), ...(line ? [line] : [])],
      };
    },
    hover(point) {
      aim.value = point;
    },
    pick,
    pass: () => play(null),
  };

  function take(wanted: Tool) {
    [tool.value, begun.value] = [wanted, null];
  }

  /** An edit that is on its way may be the first that can be undone. */
  const can = computed(() => ({
    undo: !!game.value.record?.canUndo || !outbox.isSaved.value,
    redo: !!game.value.record?.canRedo,
    remove: index.value > 0,
    rise: fork.value.canRise,
    sink: fork.value.canSink,
    promote: fork.value.isAside,
  }));
  const deeds: Record<keyof typeof can.value, () => void> = {
    undo: () => add({ type: "undo" }),
    redo: () => add({ type: "redo" }),
    remove() {
      const node = id.value;
      study.value.step(-1);
      add({ type: "delete", node });
    },
    rise: () => add({ type: "shift", node: id.value, by: -1 }),
    sink: () => add({ type: "shift", node: id.value, by: 1 }),
    promote: () => add({ type: "promote", node: id.value }),
  };

  return {
    layer,
    tool: computed(() => tool.value),
    text,
    /** The id of the node on show. */
    id,
    toMove,
    isDrawing: computed(() => from.value !== null),
    can,
    take,
    takeNext: (by: 1 | -1) =>
      take(TOOLS.at((TOOLS.indexOf(tool.value) + by) % TOOLS.length) ?? "move"),
    pass: () => play(null),
    switchTurn: () =>
      add({ type: "setup", node: id.value, stones: [], toMove: other(toMove.value) }),
    perform(deed: keyof typeof deeds) {
      // Redo may follow an undo that is still on its way.
      if (can.value[deed] || (deed === "redo" && !outbox.isSaved.value)) deeds[deed]();
    },
  };
}

export type Bench = ReturnType<typeof openBench>;
export type Deed = keyof Bench["can"]["value"];

export const historyKeys = (bench: Bench) => ({
  "Ctrl+z": () => bench.perform("undo"),
  "Ctrl+Shift+z": () => bench.perform("redo"),
  "Ctrl+y": () => bench.perform("redo"),
});
