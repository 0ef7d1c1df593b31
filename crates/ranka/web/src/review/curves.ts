/** The graph's shapes, in a box that is one unit wide for each move and from -1 to 1 high. */
import type { Outlook, Review } from "../api/generated";

const SCALES = [5, 10, 20, 30, 50, 75, 100, 150, 200];

/** By the number of moves played. */
export const outlooksOf = ({ start, moves }: Review) => [start, ...moves.map((m) => m.outlook)];

/** The lead at the top and the bottom of the graph; null when no lead is known. */
export function scaleOf(outlooks: readonly (Outlook | null)[]): number | null {
  const leads = outlooks.flatMap((outlook) => outlook?.lead ?? []).map(Math.abs);
  if (leads.length === 0) return null;
  const most = Math.max(...leads);
  return SCALES.find((scale) => scale >= most) ?? Math.ceil(most / 100) * 100;
}

/** Black's advantage is upwards. Without a `scale` it is the win rate. */
export function heightOf(outlook: Outlook | null | undefined, scale: number | null): number | null {
  if (!outlook) return null;
  if (scale === null) return 1 - 2 * outlook.winRate;
  return outlook.lead === null ? null : -outlook.lead / scale;
}

/** A line through the heights and the area between it and the middle, broken where one is missing. */
export function pathsOf(heights: readonly (number | null)[]): { line: string; area: string } {
  let [line, area] = ["", ""];
  heights.forEach((height, x) => {
    if (height === null) return;
    const at = `${x} ${height.toFixed(3)}`;
    const begins = (heights[x - 1] ?? null) === null;
    const ends = (heights[x + 1] ?? null) === null;
    line += `${begins ? "M" : "L"}${at}`;
    area += `${begins ? `M${x} 0` : ""}L${at}${ends ? `L${x} 0Z` : ""}`;
  });
  return { line, area };
}
