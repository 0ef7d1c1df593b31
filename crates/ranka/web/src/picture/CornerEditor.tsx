import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../strings";
import { type Corners, gridBetween, inOrder, type Spot } from "./geometry";
import { GridLines } from "./Overlay";
import { Painted } from "./Painted";

/** A corner may lie this share of the picture outside it, for a board that is cut off. */
const OVERHANG = 0.04;
/** The share of the picture's longer side that the magnifier shows. */
const MAGNIFIED = 0.11;
const MAGNIFIER_PIXELS = 264;
/** An arrow key moves a corner by this share of the longer side, and with Shift ten times as far. */
const KEY_STEP = 0.002;
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function Magnifier({ picture, at: [x, y] }: { picture: HTMLCanvasElement; at: Spot }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const scale = MAGNIFIER_PIXELS / (MAGNIFIED * Math.max(picture.width, picture.height));
    const middle = MAGNIFIER_PIXELS / 2;
    context.resetTransform();
    context.clearRect(0, 0, MAGNIFIER_PIXELS, MAGNIFIER_PIXELS);
    context.setTransform(scale, 0, 0, scale, middle - x * scale, middle - y * scale);
    context.drawImage(picture, 0, 0);
  }, [picture, x, y]);
  // It keeps to the top, where no hand covers it, on the side away from the corner.
  return (
    <div class={`magnifier ${x < picture.width / 2 ? "right" : "left"}`}>
      <canvas ref={canvas} width={MAGNIFIER_PIXELS} height={MAGNIFIER_PIXELS} />
    </div>
  );
}

interface Props {
  picture: HTMLCanvasElement;
  corners: Corners;
  /** Lines a side, or null while that is not known. */
  size: number | null;
  onChange(corners: Corners): void;
}

/** A picture with a handle on each corner of the grid, for a finger, a mouse or the arrow keys. */
export function CornerEditor({ picture, corners, size, onChange }: Props) {
  const { width, height } = picture;
  const frame = useRef<HTMLDivElement>(null);
  const grip = useRef<{ pointer: number; offset: Spot } | null>(null);
  const [held, setHeld] = useState<number | null>(null);

  function moveTo(index: number, [x, y]: Spot) {
    const within = (at: number, side: number) =>
      Math.min((1 + OVERHANG) * side, Math.max(-OVERHANG * side, at));
    const moved: Corners = [...corners];
    moved[index] = [within(x, width), within(y, height)];
    onChange(moved);
  }

  function spotOf({ clientX, clientY }: PointerEvent): Spot {
    const box = frame.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return [((clientX - box.x) / box.width) * width, ((clientY - box.y) / box.height) * height];
  }

  function letGo() {
    grip.current = null;
    setHeld(null);
  }

  const handle = ([x, y]: Spot, index: number) => (
    <button
      key={index}
      type="button"
      class="corner"
      style={{ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }}
      aria-label={t.corners.handle(index + 1)}
      aria-description={t.corners.keys}
      onPointerDown={(event) => {
        // The corner keeps its distance from the finger, so that taking hold does not move it.
        const [fromX, fromY] = spotOf(event);
        grip.current = { pointer: event.pointerId, offset: [x - fromX, y - fromY] };
        event.currentTarget.setPointerCapture(event.pointerId);
        setHeld(index);
      }}
      onPointerMove={(event) => {
        if (grip.current?.pointer !== event.pointerId) return;
        const [[toX, toY], [right, down]] = [spotOf(event), grip.current.offset];
        moveTo(index, [toX + right, toY + down]);
      }}
      onPointerUp={letGo}
      onPointerCancel={letGo}
      onBlur={() => grip.current || letGo()}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        const step = KEY_STEP * Math.max(width, height) * (event.shiftKey ? 10 : 1);
        moveTo(index, [x + arrow[0] * step, y + arrow[1] * step]);
        setHeld(index);
      }}
    />
  );

  const ordered = inOrder(corners);
  const magnified = held === null ? undefined : corners[held];
  return (
    <div class="viewer whole corner-editor">
      <div ref={frame} class="frame" style={{ "--aspect": width / height }}>
        <Painted picture={picture} />
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          {ordered && <GridLines size={size ?? 2} spots={gridBetween(ordered, size ?? 2)} />}
        </svg>
        {corners.map(handle)}
      </div>
      {magnified && <Magnifier picture={picture} at={magnified} />}
    </div>
  );
}
