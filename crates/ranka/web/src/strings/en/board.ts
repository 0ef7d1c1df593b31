import type { Colour } from "../../api/generated";
import { count } from "./count";

export const board = {
  tree: { label: "Game tree" },
  board: {
    label: "Go board",
    keys: {
      names: "Move with the arrow keys, or type a point such as D4. Enter plays there.",
      numbers: "Move with the arrow keys, or type a point’s number. Enter plays there.",
      stepping: "The left and right arrow keys step through the game.",
      turning:
        "Shift with an arrow key turns the board, less-than and greater-than roll it, and plus and minus zoom.",
      sliding: "Shift with an arrow key slides the seam, and plus and minus zoom.",
    },
    numbered: (point: number) => `point ${point}`,
    turnTip: "Drag to turn the board",
    slideTip: "Drag to slide the seam",
    resetView: "Reset the view",
    toFlat: {
      short: "Flat",
      label: "Flat board",
      tip: (key: string) => `Switch to the flat board (key ${key})`,
    },
    to3d: {
      short: "3D",
      label: "3D board",
      tip: (key: string) => `Switch to the 3D board (key ${key})`,
    },
    no3d: "The 3D board cannot be shown here, so this is the flat one.",
    lost3d: "The 3D board stopped drawing, so the flat one has taken over.",
    cannotShow: "This board needs 3D graphics",
    failures: {
      noWebGl:
        "Your browser is not offering WebGL 2. Turn on graphics acceleration in its settings, or use a recent Firefox, Chrome or Safari. A torus, a cylinder and flat boards can be played without it.",
      lost: "The browser stopped drawing it. Your games are saved.",
      unfetched: "The part of the page that draws it did not arrive. Is Ranka still running?",
    },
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
    turned: {
      left: "Turned left.",
      right: "Turned right.",
      up: "Turned up.",
      down: "Turned down.",
    },
    slid: { left: "Slid left.", right: "Slid right.", up: "Slid up.", down: "Slid down." },
    noSeam: "The board has an edge that way, and does not slide.",
    rolledLeft: "Rolled anticlockwise.",
    rolledRight: "Rolled clockwise.",
    zoomedIn: "Zoomed in.",
    zoomedOut: "Zoomed out.",
    captured: (stones: number) => `captures ${count(stones, "stone")}`,
    capturedAt: (points: readonly string[]) => `Taken off: ${points.join(", ")}.`,
    placed: (at: string) => `Handicap stone at ${at}.`,
    undone: (moves: number) => `${count(moves, "move")} taken back.`,
    dead: (points: readonly string[]) => `Marked dead: ${points.join(", ")}.`,
    alive: (points: readonly string[]) => `Marked alive: ${points.join(", ")}.`,
  },
};
