/** What lies over the stones: territory, the last move, markers, a refused ghost, the cursor. */
import type { BoardState, Colour, MarkerShape, Point, Tone } from "../board/view";
import { writtenPoints } from "../board/writing";
import { centreOf, type Layout, type Place } from "./layout";
import { FULL_TURN, type Look, type Pen } from "./look";

type Shape = MarkerShape | "cursor";

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const;

/** Each shape about the origin, for a cell of one unit. */
const TRACE: Record<Shape, (pen: Pen) => void> = {
  ring: (pen) => pen.arc(0, 0, 0.22, 0, FULL_TURN),
  dot: (pen) => pen.arc(0, 0, 0.13, 0, FULL_TURN),
  square: (pen) => pen.rect(-0.19, -0.19, 0.38, 0.38),
  triangle(pen) {
    pen.moveTo(0, -0.26);
    pen.lineTo(0.225, 0.13);
    pen.lineTo(-0.225, 0.13);
    pen.closePath();
  },
  cross(pen) {
    for (const [x, y] of CORNERS) {
      pen.moveTo(0, 0);
      pen.lineTo(0.19 * x, 0.19 * y);
    }
  },
  cursor(pen) {
    for (const [x, y] of CORNERS) {
      pen.moveTo(0.52 * x, 0.26 * y);
      pen.lineTo(0.52 * x, 0.52 * y);
      pen.lineTo(0.26 * x, 0.52 * y);
    }
  },
};

export function paintMarks(pen: Pen, layout: Layout, look: Look, state: BoardState): void {
  const { sheet, cell, line, ratio } = layout;
  const { stones, ghost, lastMove } = state;
  const dead = new Set(state.dead);
  const stroke = Math.max(1.4 * ratio, 0.065 * cell);

  const placesOf = (point: Point) => sheet.cellsOf(point).map((at) => centreOf(layout, at));

  function mark(point: Point | null | undefined, shape: Shape, tone: Tone) {
    if (point == null) return;
    for (const place of placesOf(point)) markAt(place, stones[point] ?? null, shape, tone);
  }

  function markAt({ x, y }: Place, stone: Colour | null, shape: Shape, tone: Tone) {
    const onDark = stone === "black" && shape !== "cursor";
    pen.save();
    pen.setTransform(cell, 0, 0, cell, x, y);
    pen.beginPath();
    TRACE[shape](pen);
    pen.lineCap = pen.lineJoin = "round";
    // A pale rim lifts a mark off the lines, the tint and a dark ghost.
    if (!stone || shape === "cursor") {
      pen.strokeStyle = look.lettering.strip;
      pen.lineWidth = (stroke + 2 * ratio) / cell;
      pen.stroke();
    }
    pen.fillStyle = pen.strokeStyle = look.tones[tone][onDark ? 1 : 0];
    pen.lineWidth = stroke / cell;
    pen.stroke();
    if (shape === "dot") pen.fill();
    pen.restore();
  }

  function tile({ x, y }: Place, owner: Colour) {
    const half = Math.max(1, Math.round(0.17 * cell)) + line / 2;
    const rim = Math.max(1, Math.floor(line / 2));
    pen.fillStyle = look.ink;
    pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    pen.fillStyle = look.owners[owner];
    pen.fillRect(x - half + rim, y - half + rim, 2 * (half - rim), 2 * (half - rim));
  }

  const written = writtenPoints(state);
  const markers = state.markers?.filter(({ point }) => !written.has(point)) ?? [];
  const marked = new Set([...written, ...markers.map(({ point }) => point)]);
  state.territory?.forEach((owner, point) => {
    if (!owner || written.has(point) || (stones[point] && !dead.has(point))) return;
    for (const place of placesOf(point)) tile(place, owner);
    marked.add(point);
  });
  if (lastMove != null && stones[lastMove] && !marked.has(lastMove)) {
    mark(lastMove, "ring", "neutral");
  }
  for (const { point, shape, tone } of markers) mark(point, shape, tone);
  if (ghost && !ghost.legal && !stones[ghost.point]) mark(ghost.point, "cross", "bad");
  mark(state.cursor, "cursor", "info");
}
