import type { Scan } from "../api/generated";
import type { Point } from "../board/view";
import { GridLines, Rings, StoneDots } from "../picture/Overlay";
import { Painted } from "../picture/Painted";
import { stonesOf } from "../picture/rows";
import { t } from "../strings";
import type { Filming } from "./filming";

function Reading({ reading, ringed }: { reading: Scan; ringed: readonly Point[] }) {
  const { width, height, size, points, rows, hidden } = reading;
  const grid = { size, spots: points.map(({ at }) => at), centres: points.map((p) => p.centre) };
  const stones = stonesOf(rows).map((stone, point) => (hidden.includes(point) ? null : stone));
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <GridLines {...grid} />
      <StoneDots {...grid} stones={stones} />
      <Rings {...grid} look="doubtful" points={ringed} />
    </svg>
  );
}

interface Props {
  filming: Filming;
  /** The clean board has the stage, unless there is room for both. */
  behind: boolean;
  ringed: readonly Point[];
}

/** The camera's whole picture, so that it can be aimed, with the last frame's reading over it. */
export function Preview({ filming, behind, ringed }: Props) {
  const { width, height } = filming.extent.value ?? { width: 4, height: 3 };
  const reading = filming.reply.value?.reading;
  return (
    <div
      class={`viewer whole paired ${behind ? "behind" : ""}`}
      role="img"
      aria-label={t.camera.label}
    >
      <div class="frame" style={{ "--aspect": width / height }}>
        <Painted picture={filming.video} />
        {reading && <Reading reading={reading} ringed={ringed} />}
      </div>
    </div>
  );
}
