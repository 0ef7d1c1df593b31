/** The engine's numbers as the page writes them. */
import type { BoardInfo, Colour, Loss, Outlook, Variation } from "../api/generated";
import { placeOn } from "../board/forms";
import { t } from "../strings";

const MINUS = "−";

export const percent = (share: number) => `${Math.round(100 * share)}%`;

export function signed(points: number, decimals = 1): string {
  const size = Math.abs(points).toFixed(decimals);
  return `${points < 0 && Number(size) > 0 ? MINUS : "+"}${size}`;
}

/** An outlook, which is Black's, as this player has it. */
export function outlookOf(colour: Colour, outlook: Outlook): Outlook {
  const { winRate, lead } = outlook;
  return colour === "black"
    ? outlook
    : { winRate: 1 - winRate, lead: lead === null ? null : -lead };
}

export function leadText({ lead }: Outlook): string | null {
  if (lead === null) return null;
  return t.review.lead(t.colours[lead < 0 ? "white" : "black"], Math.abs(lead).toFixed(1));
}

export function winRateText(outlook: Outlook): string {
  const leader = (outlook.lead || outlook.winRate - 0.5) < 0 ? "white" : "black";
  return t.review.winRate(t.colours[leader], percent(outlookOf(leader, outlook).winRate));
}

type Amount = Pick<Loss, "points" | "winRate">;

/** Two searches of one blunder can differ by a fifth, so a small gain is none. */
const CLEARLY_LESS = 2 / 3;

export const isClearlyLess = (loss: Amount, than: Amount) =>
  (loss.points ?? loss.winRate) < CLEARLY_LESS * (than.points ?? than.winRate);

/** In points where the engine has them, and otherwise in win rate. */
export function amount({ points, winRate }: Amount): string {
  return points === null ? `${(100 * winRate).toFixed(1)}%` : points.toFixed(1);
}

export function lossText(loss: Loss): string {
  return (loss.points === null ? t.review.rateLost : t.review.pointsLost)(amount(loss));
}

/** Short enough for a stone. */
export function lossLabel({ points, winRate }: Loss): string {
  return MINUS + (points === null ? percent(winRate) : Math.round(points));
}

export const isFlawed = (loss: Loss) => loss.grade !== "best" && loss.grade !== "good";

export const isSerious = (loss: Loss | null) =>
  loss?.grade === "mistake" || loss?.grade === "blunder";

export const placeText = (board: BoardInfo, point: number | null) =>
  point === null ? t.game.pass : placeOn(board, point);

export const firstPoint = (variation: Variation) => variation.moves[0]?.point ?? null;
