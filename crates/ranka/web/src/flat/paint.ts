import type { BoardState, Colour, Point } from "../board/view";
import { clearedPoints, Writer } from "../board/writing";
import { type Box, centreOf, type Layout } from "./layout";
import { paintCoordinates, paintLines, paintSights } from "./lines";
import type { FlatStone, Look, Pen, StoneKind } from "./look";
import { paintMarks } from "./marks";

function stonesOf({ sheet }: Layout, { stones, ghost, dead }: BoardState): FlatStone[] {
  const gone = new Set(dead);
  const copies = (point: Point, colour: Colour, kind: StoneKind) =>
    sheet.cellsOf(point).map((cell): FlatStone => ({ point, cell, colour, kind }));
  const all = stones.flatMap((colour, point) =>
    colour ? copies(point, colour, gone.has(point) ? "dead" : "living") : [],
  );
  if (ghost && !stones[ghost.point]) all.push(...copies(ghost.point, ghost.colour, "ghost"));
  return all;
}

/** Dims the margins of an unrolled board, and draws the seam between them and the rest. */
function paintMargins(pen: Pen, layout: Layout, look: Look): void {
  const { sheet, cell, line, origin, wood, ratio } = layout;
  const { margin, board } = sheet;
  const start = (at: number, lines: number) => Math.round(at + (lines - 0.5) * cell + line / 2);
  const inside: Box = {
    x: margin.across ? start(origin.x, margin.across) : wood.x,
    y: margin.down ? start(origin.y, margin.down) : wood.y,
    width: margin.across ? board.width * cell : wood.width,
    height: margin.down ? board.height * cell : wood.height,
  };
  pen.save();
  pen.beginPath();
  pen.rect(wood.x, wood.y, wood.width, wood.height);
  pen.rect(inside.x, inside.y, inside.width, inside.height);
  pen.clip("evenodd");
  look.dim(pen, layout);
  pen.strokeStyle = look.lettering.colour;
  pen.lineWidth = 2 * Math.round(ratio);
  pen.setLineDash([cell / 5]);
  pen.strokeRect(inside.x, inside.y, inside.width, inside.height);
  pen.restore();
}

/** Draws the whole picture, from the bottom up. */
export function paint(pen: Pen, layout: Layout, look: Look, state: BoardState): void {
  const { sheet } = layout;
  const { tint, ghost } = state;
  const [cursor] = sheet.cellsOf(state.cursor);
  look.ground(pen, layout);
  if (tint) {
    const values = sheet.points.map((point) => tint[point] ?? 0);
    look.tint(pen, layout, values);
  }
  const cleared = [...clearedPoints(state)].flatMap((point) => sheet.cellsOf(point));
  paintLines(pen, layout, look, cleared);
  if (cursor !== undefined && state.cursor === ghost?.point) paintSights(pen, layout, look, cursor);
  look.stones(pen, layout, stonesOf(layout, state));
  paintMarks(pen, layout, look, state);
  const spotsOf = (point: Point) =>
    sheet.cellsOf(point).map((at) => ({ ...centreOf(layout, at), radius: 0.48 * layout.cell }));
  new Writer(pen, look, layout.ratio, spotsOf).write(state);
  if (sheet.isUnrolled) paintMargins(pen, layout, look);
  if (layout.coordinates) {
    paintCoordinates(pen, layout, look, cursor ?? sheet.cellsOf(ghost?.point)[0] ?? null);
  }
  look.finish?.(pen, layout);
}
