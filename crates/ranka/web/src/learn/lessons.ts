/** The introduction's positions. What a move does is the server's to say; these only ask it. */

import { chainAt } from "../aids/sight";
import type { Colour, Trial, TrialView } from "../api/generated";
import type { Point } from "../board/view";
import type { Catalogue } from "../strings";

export interface Lesson {
  readonly name: keyof Catalogue["learn"]["lessons"];
  /** From the top row down: `X` Black, `O` White. */
  readonly rows: string;
  /** Moves that are played before the learner's, by White first. */
  readonly opening?: readonly string[];
  /** A right move. */
  readonly answer: string;
  /** Whether that point is marked from the start. */
  readonly marked?: boolean;
  /** Whether White punishes a wrong try by taking that point. */
  readonly punished?: boolean;
  /** The stone whose liberties are drawn from the start. */
  readonly watch?: string;
  /** What is drawn on success. */
  readonly reveals?: "liberties" | "life" | "count";
  isMet(after: TrialView, played: Point): boolean;
}

const captures = ({ prisoners }: TrialView) => prisoners.black > 0;

const KO = "....... ....... ..XO... .X.XO.. ..XO... ....... .......";

export const LESSONS: readonly Lesson[] = [
  {
    name: "liberties",
    rows: "....... ....... ....... ....... ....... ....... .......",
    answer: "D4",
    reveals: "liberties",
    isMet: ({ illegal }) => illegal === null,
  },
  {
    name: "capture",
    rows: "....... ....... ...X... ..XOX.. ....... ....... .......",
    answer: "D3",
    watch: "D4",
    isMet: captures,
  },
  {
    name: "chain",
    rows: "....... ...X... ..XO... .XOOX.. ..XX... ....... .......",
    answer: "E5",
    isMet: captures,
  },
  {
    name: "escape",
    rows: "....... ....... ...O... ..OX... ...O... ....... .......",
    answer: "E4",
    watch: "D4",
    punished: true,
    reveals: "liberties",
    isMet: ({ chains, illegal }) =>
      illegal === null &&
      chains.every(({ colour, liberties }) => colour === "white" || liberties.length > 1),
  },
  {
    name: "suicide",
    rows: "....... ....... ..OOO.. ..O.O.. ..OOO.. ....... .......",
    answer: "D4",
    marked: true,
    isMet: ({ illegal }) => illegal === "suicide",
  },
  {
    name: "captureFirst",
    rows: "....... ..XXX.. .XOOOX. .XO.OX. .XOOOX. ..XXX.. .......",
    answer: "D4",
    reveals: "liberties",
    isMet: captures,
  },
  {
    name: "ko",
    rows: KO,
    opening: ["C4"],
    answer: "D4",
    marked: true,
    isMet: ({ illegal }) => illegal === "ko",
  },
  {
    name: "koAgain",
    rows: KO,
    opening: ["C4", "E6", "F5"],
    answer: "D4",
    punished: true,
    isMet: captures,
  },
  {
    name: "eyes",
    rows: "....... ....... ....... ....... OOOOOOO OXXXXXO OX...XO",
    answer: "D1",
    punished: true,
    reveals: "life",
    isMet: ({ chains }, played) => chainAt(chains, played)?.alive === true,
  },
  {
    name: "counting",
    rows: "...XO.. ...XO.. ...XO.. ....O.. ...XO.. ...XO.. ...XO..",
    answer: "D4",
    punished: true,
    reveals: "count",
    isMet: ({ count }) => count.result.winner === "black",
  },
];

const COLUMNS = "ABCDEFGHJ";

/** The request for a lesson's position after these further moves. */
export function trialOf({ rows, opening = [] }: Lesson, moves: readonly string[]): Trial {
  const lines = rows.split(" ");
  const holding = (symbol: string) =>
    lines.flatMap((line, y) =>
      [...line].flatMap((held, x) => (held === symbol ? [`${COLUMNS[x]}${lines.length - y}`] : [])),
    );
  const first: Colour = opening.length > 0 ? "white" : "black";
  return {
    board: `${lines.length}`,
    black: holding("X"),
    white: holding("O"),
    first,
    moves: [...opening, ...moves],
  };
}
