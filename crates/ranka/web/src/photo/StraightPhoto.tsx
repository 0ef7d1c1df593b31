import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Point } from "../board/view";
import { blankCanvas } from "../picture/canvas";
import { nearest } from "../picture/geometry";
import { GridLines, Rings, StoneDots } from "../picture/Overlay";
import { Painted } from "../picture/Painted";
import { t } from "../strings";
import { Button } from "../ui/Button";
import type { Position } from "./position";
import { spanOf, straighten, straightened } from "./straighten";
import { useZoom, WHOLE } from "./zoom";

const PIXELS = 1200;
/** In cells: a tap further than this from every point is beside the board. */
const TAP_REACH = 0.8;
/** The cells shown across, around a point that is asked about. */
const CLOSE_UP = 8;

function draw(photo: HTMLCanvasElement, { corners, size }: Position): HTMLCanvasElement {
  const { canvas, context } = blankCanvas({ width: PIXELS, height: PIXELS });
  const from = photo.getContext("2d")?.getImageData(0, 0, photo.width, photo.height);
  const into = context.createImageData(PIXELS, PIXELS);
  if (from) straighten(from, corners, size, into);
  context.putImageData(into, 0, 0);
  return canvas;
}

interface Props {
  photo: HTMLCanvasElement;
  position: Position;
  /** The clean board has the stage, unless there is room for both. */
  behind: boolean;
  cursor: Point | null;
  /** A point to show from close by, bare, so that it can be judged. */
  asked: Point | null;
  onPick(point: Point): void;
}

/** The board in the photo, squared up and filling the stage, with the reading laid over it. */
export function StraightPhoto({ photo, position, behind, cursor, asked, onPick }: Props) {
  const { size, corners, stones, doubtful, corrected } = position;
  const span = spanOf(size);
  const picture = useMemo(() => draw(photo, position), [photo, size, corners.join()]);
  const centres = straightened(position.centres, corners, size);
  const grid = { size, centres, spots: straightened(position.spots, corners, size) };
  const { window, zoom, zoomTo } = useZoom(([x, y]) => {
    const point = nearest(centres, [x * span, y * span], TAP_REACH);
    if (point !== null) onPick(point);
  });
  useLayoutEffect(() => {
    const [x, y] = (asked !== null && centres[asked]) || [];
    if (x === undefined || y === undefined) zoomTo(WHOLE);
    else zoomTo({ scale: Math.max(1, span / CLOSE_UP), x: x / span, y: y / span });
  }, [asked, picture]);

  const marked = asked ?? cursor;
  const changed = [...new Set(corrected)].filter((point) => point !== null);
  return (
    <div class={`viewer paired ${behind ? "behind" : ""}`}>
      <div ref={window} class="window" role="img" aria-label={t.photo.label}>
        <div class="frame" style={{ "--zoom": zoom.scale, "--x": zoom.x, "--y": zoom.y }}>
          <Painted picture={picture} />
          <svg viewBox={`0 0 ${span} ${span}`} aria-hidden="true">
            {asked === null && <GridLines {...grid} />}
            <StoneDots {...grid} stones={stones.map((stone, i) => (i === asked ? null : stone))} />
            <Rings {...grid} look="corrected" points={changed} />
            <Rings {...grid} look="doubtful" points={doubtful.filter((i) => i !== asked)} />
            {marked !== null && <Rings {...grid} look="cursor" points={[marked]} />}
          </svg>
        </div>
      </div>
      {zoom.scale > 1 && (
        <Button
          iconOnly
          class="reset-view"
          icon="frame"
          label={t.board.resetView}
          onClick={() => zoomTo(WHOLE)}
        />
      )}
    </div>
  );
}
