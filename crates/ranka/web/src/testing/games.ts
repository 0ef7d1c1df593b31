/** Small games, and a client that a test drives by hand. */

import { vi } from "vitest";
import type { Client, GameWatcher } from "../api/client";
import type {
  ChatMessage,
  ClockView,
  Colour,
  Committed,
  GameView,
  NodeView,
  OnlineView,
  Presence,
  SurfaceInfo,
} from "../api/generated";
import type { SessionClient } from "../game/session";

export const POINT_NAMES = ["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"];

export function node(parent: number | null, rest: Partial<NodeView> = {}): NodeView {
  const prisoners = { black: 0, white: 0 };
  return {
    parent,
    move: null,
    moveNumber: 0,
    added: [],
    removed: [],
    comment: "",
    prisoners,
    ...rest,
  };
}

export function moveNode(parent: number, colour: Colour, at: string, rest: Partial<NodeView> = {}) {
  const point = at === "pass" ? null : POINT_NAMES.indexOf(at);
  const added = point === null ? [] : [{ point, colour }];
  return node(parent, { move: { colour, point }, moveNumber: parent + 1, added, ...rest });
}

/** A 3x3 game after these moves, in which we hold Black. */
export function gameAfter(moves: string[], rest: Partial<GameView> = {}): GameView {
  const colourOf = (index: number) => (index % 2 === 0 ? "black" : "white");
  return {
    id: "g",
    seq: moves.length + 1,
    kind: "game",
    title: "A game",
    board: { name: "3", width: 3, height: 3, starPoints: [], pointNames: POINT_NAMES },
    rules: "japanese",
    komi: 6.5,
    handicap: 0,
    placement: null,
    goal: "territory",
    players: {
      black: { name: "", rank: "", level: null },
      white: { name: "", rank: "", level: 2 },
    },
    setup: [],
    first: "black",
    moves,
    nodes: [node(null), ...moves.map((at, index) => moveNode(index, colourOf(index), at))],
    current: moves.length,
    phase: "playing",
    toMove: colourOf(moves.length),
    thinking: false,
    legal: [],
    illegal: [],
    count: null,
    result: null,
    warnings: [],
    you: { seats: ["black"], owner: true, canUndo: true, canAskUndo: false, aidsOff: false },
    ...rest,
  };
}

/** The same game on a model whose nine points lie in a ring. */
export function onModel(game: GameView): GameView {
  const points = [...POINT_NAMES.keys()];
  const surface: SurfaceInfo = {
    name: "Ring",
    positions: points.map((point) => [Math.cos(0.7 * point), Math.sin(0.7 * point), 0]),
    faces: [points],
    neighbours: points.map((point) => [(point + 1) % 9, (point + 8) % 9]),
    unrolled: null,
  };
  const pointNames = points.map(String);
  return {
    ...game,
    board: { name: "model", width: 0, height: 0, starPoints: [], pointNames, surface },
  };
}

const KURO = { handle: "k", name: "Kuro", rank: "5k" };
const SHIRO = { handle: "s", name: "Shiro", rank: "" };

/** The same game online, between Kuro and Shiro. */
export function online(game: GameView, rest: Partial<OnlineView> = {}): GameView {
  const terms: OnlineView["terms"] = {
    challenger: KURO,
    colour: "black",
    byRank: false,
    rules: "japanese",
    goal: "territory",
    handicap: 0,
    komi: 6.5,
    clock: null,
    aids: false,
    points: 9,
    maxHandicap: 4,
  };
  const unasked = { claim: null, rematchAskedBy: null, rematch: null };
  const people = { black: KURO, white: SHIRO };
  return { ...game, online: { terms, listed: false, people, chat: [], ...unasked, ...rest } };
}

export const shiroSays = (seq: number, text: string): ChatMessage => ({
  seq,
  from: SHIRO,
  seat: "white",
  text,
  moveNumber: 0,
});

/** A minute each, of which Black has used `elapsedMs`. */
export function blackRunning(elapsedMs: number): ClockView {
  const face = { mainMs: 60_000, periodMs: 0, periods: 0, stones: 0 };
  const control = { type: "absolute", main: 60 } as const;
  return { control, faces: { black: face, white: face }, running: "black", elapsedMs };
}

export function handDrivenClient(first: GameView) {
  let watcher: GameWatcher;
  const commit = async (): Promise<Committed> => ({ seq: first.seq + 1 });
  const move = vi.fn<Client["move"]>(commit);
  const act = vi.fn<Client["act"]>(commit);
  const client: SessionClient = {
    move,
    act,
    watch(_, given) {
      watcher = given;
      watcher.view(first);
      return () => {};
    },
  };
  return {
    client,
    move,
    act,
    push: (game: GameView) => watcher.view(game),
    present: (presence: Presence) => watcher.presence(presence),
  };
}
