import { count } from "./count";

export const study = {
  study: {
    first: "Back to the start",
    previous: "Previous move",
    next: "Next move",
    last: "Last move",
    slider: "Move",
    tree: "Tree",
    position: (move: number, total: number) => `Move ${move} of ${total}`,
    move: (colour: string, at: string) => `${colour} ${at}`,
    passes: (colour: string) => `${colour} passes`,
    variations: "Next move: choose a variation",
    variation: (n: number) => `Variation ${n}`,
    warnings: (n: number) => `${count(n, "warning")} from reading this file`,
    keys: "The ← and → keys and the wheel step through the game; ↑ and ↓ choose a variation.",
    desks: "What to do with this game",
    desk: { notes: "Notes", edit: "Edit", review: "Review", practice: "Practise" },
    diagram: "Diagram or print",
    backToResult: "Back to the result",
  },
};
