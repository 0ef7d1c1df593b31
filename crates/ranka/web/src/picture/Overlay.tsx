/** What is drawn over a picture, in an `svg` whose units are those of the spots. */
import type { Colour, PerPoint } from "../board/view";
import { apart, type Spot } from "./geometry";

interface Grid {
  size: number;
  /** Where the lines cross. */
  spots: readonly Spot[];
}

interface Placed extends Grid {
  /** The middle of the stone on each point, which its height moves off the lines. */
  centres: readonly Spot[];
}

export function GridLines({ size, spots }: Grid) {
  const lines = Array.from({ length: size }, (_, line) => [
    spots.slice(line * size, (line + 1) * size),
    spots.filter((_, point) => point % size === line),
  ]);
  const path = lines.flat().map((line) => `M${line.join("L")}`);
  return <path class="grid-lines" d={path.join("")} />;
}

/** The distance from a point to its nearer neighbour, across or down. */
function cellAt({ size, spots }: Grid, point: number): number {
  const across = point % size > 0 ? point - 1 : point + 1;
  const down = point >= size ? point - size : point + size;
  const here = spots[point] ?? [0, 0];
  return Math.min(...[across, down].map((other) => apart(here, spots[other] ?? here)));
}

/** A small disc on each stone, which is plain to see where its colour is wrong. */
export function StoneDots({ stones, ...grid }: Placed & { stones: PerPoint<Colour> }) {
  return (
    <g>
      {grid.centres.map(([x, y], point) => {
        const colour = stones[point];
        const r = 0.18 * cellAt(grid, point);
        return (
          colour && (
            <circle key={point} class={`dot ${colour}`} cx={x} cy={y} r={r} stroke-width={r / 4} />
          )
        );
      })}
    </g>
  );
}

interface RingsProps extends Placed {
  points: readonly number[];
  look: "doubtful" | "corrected" | "cursor";
}

export function Rings({ points, look, ...grid }: RingsProps) {
  return (
    <g>
      {points.map((point) => {
        const [cx, cy] = grid.centres[point] ?? [0, 0];
        const cell = cellAt(grid, point);
        const circle = { cx, cy, r: (look === "cursor" ? 0.64 : 0.54) * cell };
        return (
          <g key={point} class={`ring ${look}`}>
            <circle {...circle} stroke-width={0.22 * cell} />
            <circle {...circle} stroke-width={0.14 * cell} />
          </g>
        );
      })}
    </g>
  );
}
