/** What is printed on the board: lines, star points and coordinates. */
import { columnName, columnOf, rowOf } from "../board/grid";
import type { Point } from "../board/view";
import { centreOf, clamp, type Layout } from "./layout";
import { type Look, type Pen, traceCircle } from "./look";

const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';

export function paintLines(pen: Pen, layout: Layout, look: Look): void {
  const { grid, cell, line, origin, ratio } = layout;
  const [width, height] = [(grid.width - 1) * cell + line, (grid.height - 1) * cell + line];
  pen.fillStyle = look.ink;
  for (let column = 0; column < grid.width; column++) {
    pen.fillRect(origin.x + column * cell, origin.y, line, height);
  }
  for (let row = 0; row < grid.height; row++) {
    pen.fillRect(origin.x, origin.y + row * cell, width, line);
  }
  // The border thickens outwards, which leaves the cells along it square.
  if (cell >= 12 * ratio) {
    pen.strokeStyle = look.ink;
    pen.lineWidth = line;
    pen.lineJoin = "miter";
    pen.strokeRect(origin.x - line / 2, origin.y - line / 2, width + line, height + line);
  }
  for (const point of grid.starPoints) {
    const { x, y } = centreOf(layout, point);
    traceCircle(pen, x, y, clamp(0.105 * cell, 1.5 * line, 5.5 * ratio));
    pen.fill();
  }
}

/** Picks out a point's row and column, which show where it is while a finger hides it. */
export function paintSights(pen: Pen, layout: Layout, look: Look, point: Point): void {
  const { grid, cell, line, origin } = layout;
  const extra = Math.ceil(line / 3);
  const x = origin.x + columnOf(grid, point) * cell - extra;
  const y = origin.y + rowOf(grid, point) * cell - extra;
  pen.fillStyle = look.tones.info[0];
  pen.fillRect(x, origin.y, line + 2 * extra, (grid.height - 1) * cell + line);
  pen.fillRect(origin.x, y, (grid.width - 1) * cell + line, line + 2 * extra);
}

/** When zooming takes the top or left edge out of sight, its coordinates stay behind on a strip. */
export function paintCoordinates(pen: Pen, layout: Layout, look: Look, aim: Point | null): void {
  const { grid, cell, band, wood, ratio } = layout;
  const { colour, weight, strip } = look.lettering;
  const [left, top] = [Math.max(0, wood.x), Math.max(0, wood.y)];
  pen.fillStyle = strip;
  if (wood.x < 0) pen.fillRect(0, wood.y, band, wood.height);
  if (wood.y < 0) pen.fillRect(wood.x, 0, wood.width, band);

  const size = Math.round(clamp(0.5 * band, 8.5 * ratio, 16 * ratio));
  const every = Math.ceil((size * (grid.width > 25 ? 1.7 : 1.2)) / cell);
  const inset = 0.6 * band;
  const first = centreOf(layout, 0);
  pen.textAlign = "center";
  function write(text: string, x: number, y: number, aimedAt: boolean) {
    pen.font = `${aimedAt ? 800 : weight} ${size}px ${FONT}`;
    pen.fillStyle = aimedAt ? look.tones.neutral[0] : colour;
    pen.fillText(text, x, Math.round(y + 0.36 * size));
  }
  for (let column = 0; column < grid.width; column += every) {
    const x = first.x + column * cell;
    if (x < left + band) continue;
    for (const y of [top + inset, wood.y + wood.height - inset]) {
      write(columnName(column), x, y, aim !== null && columnOf(grid, aim) === column);
    }
  }
  for (let row = grid.height - 1; row >= 0; row -= every) {
    const y = first.y + row * cell;
    if (y < top + band) continue;
    for (const x of [left + inset, wood.x + wood.width - inset]) {
      write(`${grid.height - row}`, x, y, aim !== null && rowOf(grid, aim) === row);
    }
  }
}
