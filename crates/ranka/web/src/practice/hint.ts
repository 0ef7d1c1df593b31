import { columnOf, rowOf } from "../board/grid";
import type { Point, ScreenState } from "../board/view";

/** A region never narrows to fewer empty points than this. */
const FEWEST = 3;

export interface Region {
  readonly points: readonly Point[];
  /** The point to turn a surface to. */
  readonly middle: Point;
}

/**
 * The part of the board that holds `answer`, quartered once for each level. The cuts do not depend
 * on the answer, so it is no more likely to lie in the middle than anywhere else.
 */
export function regionAround(state: ScreenState, answer: Point, level: number): Region {
  const { grid, surface, stones } = state;
  const along = (axis: number) => (point: Point) => {
    if (grid) return [columnOf(grid, point), rowOf(grid, point)][axis] ?? 0;
    return surface?.positions[point]?.[axis] ?? 0;
  };
  let points = [...stones.keys()];
  const spans = () =>
    [0, 1, 2].map(along).map((place) => {
      const places = points.map(place).sort((a, b) => a - b);
      const [least = 0, most = 0] = [places[0], places.at(-1)];
      return { place, size: most - least, middle: (least + most) / 2 };
    });
  for (let cuts = 0; cuts < 2 * level; cuts++) {
    const { place, middle } = spans().reduce((a, b) => (b.size > a.size ? b : a));
    const half = points.filter((point) => place(point) > middle === place(answer) > middle);
    if (half.filter((point) => !stones[point]).length < FEWEST) break;
    points = half;
  }
  const axes = spans();
  const away = (point: Point) =>
    Math.hypot(...axes.map(({ place, middle }) => place(point) - middle));
  return { points, middle: points.reduce((a, b) => (away(b) < away(a) ? b : a)) };
}
