/** From an engine's figures to what stands on the board. */
import type { Analysis, Candidate, Loss, ReviewedMove, Variation } from "../api/generated";
import type { Badge, Colour, PerPoint, ScreenState } from "../board/view";
import { firstPoint, isFlawed, isSerious, lossLabel, outlookOf, percent, signed } from "./figures";

/** `review.css` has the same colours for the list. */
const FILLS: Record<Loss["grade"], string> = {
  best: "#7fd3f0",
  good: "#8fdc8a",
  inaccuracy: "#f2dc62",
  mistake: "#f7a55a",
  blunder: "#f5837d",
};
/** A move with fewer visits than this share of the most is faded: its figures are rough. */
const WELL_SEARCHED = 1 / 12;
const FADED = 0.6;

export function badgesOf({ candidates, colour }: Analysis): Badge[] {
  const most = Math.max(...candidates.map(({ visits }) => visits));
  return candidates.flatMap(({ point, outlook, loss, visits }: Candidate): Badge[] => {
    if (point === null) return [];
    const { winRate, lead } = outlookOf(colour, outlook);
    const isRough = loss.grade !== "best" && visits < WELL_SEARCHED * most;
    // Points tell moves apart long after the win rates have all reached 0 or 100.
    const rate = percent(winRate);
    const texts =
      lead === null
        ? { text: rate }
        : { text: signed(lead, Math.abs(lead) < 10 ? 1 : 0), detail: rate };
    const opacity = isRough ? FADED : 1;
    return [{ point, fill: FILLS[loss.grade], opacity, ...texts }];
  });
}

export function withCandidates(state: ScreenState, analysis: Analysis): ScreenState {
  const badges = badgesOf(analysis).filter(({ point }) => !state.stones[point]);
  const isFree = (point: number) => badges.every((badge) => badge.point !== point);
  return {
    ...state,
    badges,
    markers: state.markers?.filter(({ point }) => isFree(point)),
    labels: state.labels?.filter(({ point }) => isFree(point)),
    territory: state.territory?.map((owner, point) => (isFree(point) ? owner : null)),
  };
}

export function withTerritory(state: ScreenState, { estimate }: Analysis): ScreenState {
  return estimate ? { ...state, territory: estimate.territory, dead: estimate.dead } : state;
}

/** What the move lost, on its stone, and a ring where it had better gone. */
export function withLoss(state: ScreenState, { point, loss, better }: ReviewedMove): ScreenState {
  if (!loss || !isFlawed(loss)) return state;
  const instead = better && firstPoint(better);
  const labels = state.labels?.filter((label) => label.point !== point) ?? [];
  const markers = [...(state.markers ?? [])];
  const tone = isSerious(loss) ? "bad" : "warning";
  if (point !== null) labels.push({ point, text: lossLabel(loss), tone });
  if (instead !== null) markers.push({ point: instead, shape: "ring", tone: "good" });
  return { ...state, labels, markers, lastMove: null };
}

/** A variation alone, numbered, on these stones. */
export function withVariation(
  state: ScreenState,
  variation: Variation,
  from: PerPoint<Colour> = state.stones,
): ScreenState {
  const stones = [...from];
  for (const point of variation.removed) stones[point] = null;
  for (const { point, colour } of variation.stones) stones[point] = colour;
  const labels = variation.stones.map(({ point, number }) => ({ point, text: `${number}` }));
  const bare = { badges: [], markers: [], lines: [], dead: [], alarms: [], territory: null };
  return { ...state, ...bare, tint: null, ghost: null, lastMove: null, stones, labels };
}
