/** A position as rows of text: `.` empty, `X` Black, `O` White. */
import type { Colour, PerPoint } from "../board/view";

const COLOURS: Record<string, Colour> = { X: "black", O: "white" };
const MARKS = { black: "X", white: "O" };

export const stonesOf = (rows: readonly string[]): PerPoint<Colour> =>
  [...rows.join("")].map((mark) => COLOURS[mark] ?? null);

export function rowsOf(stones: PerPoint<Colour>, width: number): string[] {
  const marks = stones.map((stone) => (stone ? MARKS[stone] : ".")).join("");
  return marks.match(new RegExp(`.{${width}}`, "g")) ?? [];
}
