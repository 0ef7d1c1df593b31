/** The Review tab's layer on the board. */
import type { Analysis, GameView, ReviewedMove } from "../api/generated";
import type { Point, PointerKind, ScreenState } from "../board/view";
import { nodeAt, TreeWalker } from "../game/tree";
import { notify } from "../shell/notices";
import { t } from "../strings";
import type { Layer } from "../study/desk";
import type { Study } from "../study/study";
import { withCandidates, withLoss, withTerritory, withVariation } from "./drawing";
import { firstPoint } from "./figures";
import type { Showing } from "./showing";

export interface Analysed {
  game: GameView;
  study: Study;
  /** The move that led here, if the review has it. */
  move?: ReviewedMove;
  analysis?: Analysis;
  on: { live: boolean; territory: boolean };
  showing: Showing;
  /** Plays moves into the record, for one who may edit it. */
  player?: Layer;
}

export function analysedBoard(analysed: Analysed): Layer {
  const { game, study, move, analysis, on, showing, player } = analysed;
  const candidates = (on.live && analysis?.candidates) || [];
  const isCandidate = (at: number | null) => at !== null && candidates.some((c) => c.point === at);
  const { shown, pinned } = showing;

  function over(plain: ScreenState): ScreenState {
    // What is under the pointer is in sight, and turning a surface would take it away.
    const focusOn = (point: number | null) =>
      shown === pinned && point !== null ? point : plain.focus;
    if (shown === "better" && move?.better) {
      const before = nodeAt(game.nodes, move.node).parent ?? 0;
      const stones = new TreeWalker(game.nodes, plain.stones.length).stonesAt(before);
      const focus = focusOn(firstPoint(move.better));
      return { ...withVariation(plain, move.better, stones), focus };
    }
    const candidate = candidates.find(({ point }) => point === shown);
    if (candidate) {
      return { ...withVariation(plain, candidate.variation), focus: focusOn(candidate.point) };
    }
    let state = analysis && on.territory ? withTerritory(plain, analysis) : plain;
    if (analysis && on.live) state = withCandidates(state, analysis);
    if (move) state = withLoss(state, move);
    return player?.over?.(state) ?? state;
  }

  function follow(point: Point, pointer: PointerKind) {
    const from = study.current.peek();
    if (study.source.state.peek().stones[point]) return;
    study.source.pick?.(point, pointer);
    if (study.current.peek() === from) notify(t.review.onlyInCopy);
  }

  return {
    over,
    hover(point) {
      const pointed = isCandidate(point) ? point : undefined;
      if (pointed !== undefined || shown !== pinned) showing.point(pointed);
      // A candidate shows its variation in place of a ghost stone.
      player?.hover?.(pointed === undefined ? point : null);
    },
    pick(point, pointer) {
      // A finger cannot hover: its first tap shows a variation, and its next plays the move.
      if (pointer === "touch" && pinned !== point && isCandidate(point)) return showing.pin(point);
      showing.pin();
      if (pinned === undefined || pinned === point) (player?.pick ?? follow)(point, pointer);
    },
    pass: player?.pass,
  };
}
