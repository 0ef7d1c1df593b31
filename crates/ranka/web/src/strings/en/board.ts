import type { Colour } from "../../api/generated";
import { count } from "./count";

export const board = {
  board: {
    label: "Go board",
    keys: "Move with the arrow keys, or type a point such as D4. Enter plays there.",
    steppingKeys: "The left and right arrow keys step through the game.",
    resetView: "Reset the view",
    toFlat: { short: "Flat", label: "Flat board", tip: "Switch to the flat board (key 3)" },
    to3d: { short: "3D", label: "3D board", tip: "Switch to the 3D board (key 3)" },
    no3d: "The 3D board cannot be shown here, so this is the flat one.",
    lost3d: "The 3D board stopped drawing, so the flat one has taken over.",
    confirm: (at: string) => `Play ${at}`,
    typedHint: "then Enter",
    /** What is typed to pass. */
    passWord: "pass",
    noSuchPoint: (typed: string) => `There is no point ${typed} on this board.`,
  },
  /** For screen readers. */
  spoken: {
    empty: (at: string) => `${at}, empty`,
    forbidden: (at: string) => `${at}, empty, not allowed`,
    territory: (at: string, owner: Colour) => `${at}, ${owner} territory`,
    stone: (at: string, colour: Colour) => `${at}, ${colour} stone`,
    deadStone: (at: string, colour: Colour) => `${at}, dead ${colour} stone`,
    captured: (stones: number) => `captures ${count(stones, "stone")}`,
    capturedAt: (points: readonly string[]) => `Taken off: ${points.join(", ")}.`,
    placed: (at: string) => `Handicap stone at ${at}.`,
    undone: (moves: number) => `${count(moves, "move")} taken back.`,
    dead: (points: readonly string[]) => `Marked dead: ${points.join(", ")}.`,
    alive: (points: readonly string[]) => `Marked alive: ${points.join(", ")}.`,
  },
};
