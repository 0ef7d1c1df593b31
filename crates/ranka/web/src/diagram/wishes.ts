/** What the dialog's fields hold, and the request that they make. */
import type { DiagramKind, DiagramRequest } from "../api/generated";
import { recall, remember } from "../shell/storage";
import type { t } from "../strings";
import type { Study } from "../study/study";

export type Part = keyof typeof t.diagram.parts;

/** What a figure holds unless the player says otherwise. */
const USUAL_MOVES = 50;
/** These are kept from one diagram to the next. */
const HABITS = { coordinates: true, markup: true, comments: true, fromOne: false, wood: false };

export type Wishes = typeof HABITS & {
  kind: DiagramKind;
  part: Part;
  /** As typed. */
  from: string;
  to: string;
  perFigure: string;
  region: string;
};

/** In a variation the range is that variation; elsewhere, the moves that led to the one on show. */
export function firstWishes(study: Study, moveNumberOf: (node: number) => number): Wishes {
  const line = study.line.peek();
  const fork = line.findLastIndex((node, depth) => {
    const siblings = study.children[line[depth - 1] ?? -1];
    return siblings && siblings[0] !== node;
  });
  const [now, last] = [study.node.peek().moveNumber, study.lastMoveNumber.peek()];
  const branch = fork > 0 ? moveNumberOf(line[fork - 1] ?? 0) + 1 : null;
  const to = branch === null ? now || Math.min(last, USUAL_MOVES) : last;
  const from = Math.min(to, branch ?? Math.max(1, to - USUAL_MOVES + 1));
  return {
    ...recall("diagram", HABITS),
    kind: "position",
    part: "whole",
    from: `${from}`,
    to: `${to}`,
    perFigure: `${USUAL_MOVES}`,
    region: "",
  };
}

export function keepHabits({ coordinates, markup, comments, fromOne, wood }: Wishes): void {
  remember("diagram", { coordinates, markup, comments, fromOne, wood });
}

/** Null while a number is half written. */
export function requestOf(wishes: Wishes, study: Study): DiagramRequest | null {
  const { kind, part, coordinates, markup, comments, fromOne } = wishes;
  const [from = 0, to = 0, perFigure = 0] = [wishes.from, wishes.to, wishes.perFigure].map(Number);
  const numbers = { position: {}, moves: { from, to }, game: { perFigure } }[kind];
  const isCount = (n: number) => Number.isInteger(n) && n > 0 && n < 1e9;
  if (!Object.values(numbers).every(isCount)) return null;
  return {
    kind,
    node: kind === "position" ? study.current.value : study.line.value.at(-1),
    ...numbers,
    crop: part === "region" ? wishes.region.trim() || "whole" : part,
    coordinates,
    markup: kind === "game" || markup,
    comments,
    fromOne,
    style: wishes.wood ? "wood" : "book",
  };
}
