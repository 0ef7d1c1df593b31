import { count } from "./count";

const liberties = (free: number) => count(free, "liberty", "liberties");

export const aids = {
  aids: {
    title: "Help in seeing the game",
    off: "No hints or aids until this game ends.",
    switches: {
      control: {
        label: "Control map",
        detail: "Blue where Black is strong, red where White is.",
      },
      preview: {
        label: "Preview on the control map",
        detail: "Point at an empty place to see what a stone there would change.",
      },
      estimate: {
        label: "Territory estimate",
        detail: "Who is likely to own each point, and the score so far.",
      },
      liberties: { label: "Liberties", detail: "Point at a stone, or tap it, to see them." },
      atari: { label: "Atari warnings", detail: "Marks stones that have one liberty left." },
      life: { label: "Eyes and living groups", detail: "Marks stones that can never be captured." },
      illegal: { label: "Forbidden points", detail: "Marks where you may not play, and says why." },
      hint: { label: "Hint button", detail: "Ask the computer for a good move." },
    },
    short: { control: "Control", estimate: "Estimate" },
    hint: "Hint",
    hintAt: (at: string) => `Try ${at}, at the green square.`,
    hintPass: "There is nothing left to gain. This is a good time to pass.",
    estimating: "Looking at the board…",
    soFar: "So far",
    total: (colour: string, points: number) => `${colour} ${points}`,
    close: "With good play it should end close.",
    forecast: (colour: string, points: number) =>
      `With good play ${colour} should win by about ${points}.`,
    breathes: (stones: number, free: number) =>
      stones === 1
        ? `This stone has ${liberties(free)}.`
        : `These ${stones} stones share ${liberties(free)}.`,
    wouldBreathe: (at: string, free: number) => `A stone at ${at} would have ${liberties(free)}.`,
    wouldBeInAtari: (at: string) => `Careful: a stone at ${at} would be in atari.`,
    wouldCapture: (at: string, stones: number) =>
      `A stone at ${at} would capture ${count(stones, "stone")}.`,
    wouldGain: {
      black: (at: string, points: number) =>
        `A stone at ${at} would turn ${count(points, "more point")} blue.`,
      white: (at: string, points: number) =>
        `A stone at ${at} would turn ${count(points, "more point")} red.`,
    },
    yourAtari: (stones: number, at: string, last: string) =>
      stones === 1
        ? `Your stone at ${at} is in atari: its last liberty is ${last}.`
        : `Your ${stones} stones at ${at} are in atari: their last liberty is ${last}.`,
    atari: (colour: string, stones: number, at: string, last: string) =>
      stones === 1
        ? `${colour}’s stone at ${at} is in atari: its last liberty is ${last}.`
        : `${colour}’s ${stones} stones at ${at} are in atari: their last liberty is ${last}.`,
    alive: "This group is alive: it can never be captured.",
    eye: (colour: string) => `This point is eye space for ${colour}.`,
    captureGo: "Capture Go: the first to capture a stone wins.",
    firstGame: "Next: a real game on 9×9",
  },
};
