import { computed, signal } from "@preact/signals";
import { libertyMarks, lifeMarks, mark, topmost } from "../aids/drawing";
import { chainAt, isInAtari } from "../aids/sight";
import type { BoardSource } from "../board/stage";
import type { BoardState, Colour, Marker, Point } from "../board/view";
import type { Attempt, Moment } from "./attempt";
import type { Lesson } from "./lessons";

const BARE: BoardState = {
  grid: { width: 7, height: 7, starPoints: [] },
  stones: new Array(49).fill(null),
};

function markersOf(lesson: Lesson, { verdict, view, moves }: Moment, helped: boolean): Marker[] {
  const { chains, eyes, board, illegal } = view;
  const pointOf = (name?: string) => board.pointNames.indexOf(name ?? "");
  const libertiesOf = (name?: string) =>
    libertyMarks(chainAt(chains, pointOf(name))?.liberties ?? []);
  if (verdict === "right") {
    if (illegal) return mark([pointOf(moves[0])], "cross", "bad");
    if (lesson.reveals === "life") return lifeMarks(chains, eyes);
    return lesson.reveals === "liberties" ? libertiesOf(moves[0]) : [];
  }
  if (moves.length > 0 && !illegal && lesson.punished) return [];
  const missed = chains.filter((c) => verdict === "wrong" && c.colour === "white" && isInAtari(c));
  return topmost([
    ...libertiesOf(lesson.watch),
    ...missed.flatMap(({ liberties }) => libertyMarks(liberties)),
    ...(lesson.marked ? mark([pointOf(lesson.answer)], "ring", "info") : []),
    ...(helped && verdict !== "wrong" ? mark([pointOf(lesson.answer)], "square", "good") : []),
  ]);
}

function stateOf(lesson: Lesson, moment: Moment, helped: boolean): BoardState {
  const { board, chains, prisoners, count, played } = moment.view;
  const stones = new Array<Colour | null>(board.pointNames.length).fill(null);
  for (const chain of chains) for (const point of chain.stones) stones[point] = chain.colour;
  const last = [...(lesson.opening ?? []), ...moment.moves][played - 1];
  const isCounted = moment.verdict === "right" && lesson.reveals === "count";
  return {
    grid: { ...board, starPoints: [] },
    stones,
    prisoners,
    lastMove: last ? board.pointNames.indexOf(last) : null,
    territory: isCounted ? count.territory : null,
    markers: markersOf(lesson, moment, helped),
  };
}

/** The board of a lesson: its position, the marks that explain it, and the learner's stone. */
export function lessonBoard(attempt: Attempt): BoardSource {
  const aim = signal<Point | null>(null);
  const position = computed(() => {
    const moment = attempt.moment.value;
    return moment ? stateOf(attempt.lesson, moment, attempt.helped.value) : BARE;
  });
  return {
    state: computed((): BoardState => {
      const point = aim.value;
      const shows = point !== null && attempt.canPlay.value && !position.value.stones[point];
      // Always drawn as legal: finding out is the lesson.
      return { ...position.value, ghost: shows ? { point, colour: "black", legal: true } : null };
    }),
    hover(point) {
      aim.value = point;
    },
    pick(point) {
      aim.value = null;
      void (attempt.moment.value?.verdict === "wrong" ? attempt.restart() : attempt.play(point));
    },
  };
}

export const emptyBoard: BoardSource = { state: computed(() => BARE) };
