/** What is printed on the board: lines, star points and coordinates. */
import { columnName, columnOf, rowOf } from "../board/grid";
import { FONT } from "../board/writing";
import { centreOf, clamp, type Layout } from "./layout";
import { type Look, type Pen, traceCircle } from "./look";
import type { Cell, Sheet } from "./sheet";

/** How far from a label's middle the lines stop, in cells. */
const LABEL_ROOM = 0.4;

/** The lines stop short of the `cleared` cells. */
export function paintLines(pen: Pen, layout: Layout, look: Look, cleared: readonly Cell[]): void {
  pen.save();
  if (cleared.length > 0) {
    const half = Math.floor(LABEL_ROOM * layout.cell) + layout.line / 2;
    pen.beginPath();
    pen.rect(0, 0, layout.width, layout.height);
    for (const at of cleared) {
      const { x, y } = centreOf(layout, at);
      pen.rect(x - half, y - half, 2 * half, 2 * half);
    }
    pen.clip("evenodd");
  }
  paintGrid(pen, layout, look);
  pen.restore();
}

function paintGrid(pen: Pen, layout: Layout, look: Look): void {
  const { sheet, cell, line, origin, ratio } = layout;
  const grid = sheet.cells;
  // Lines run off a joined edge. Any other thickens outwards, which leaves the cells square.
  const border = cell >= 12 * ratio ? line : 0;
  const beyond = (margin: number) => (margin > 0 ? Math.floor(cell / 2) : border);
  const [across, down] = [beyond(sheet.margin.across), beyond(sheet.margin.down)];
  const [left, top] = [origin.x - across, origin.y - down];
  const width = (grid.width - 1) * cell + line + 2 * across;
  const height = (grid.height - 1) * cell + line + 2 * down;
  pen.fillStyle = look.ink;
  for (let column = 0; column < grid.width; column++) {
    pen.fillRect(origin.x + column * cell, top, line, height);
  }
  for (let row = 0; row < grid.height; row++) {
    pen.fillRect(left, origin.y + row * cell, width, line);
  }
  if (sheet.margin.across === 0) {
    for (const x of [left, left + width - border]) pen.fillRect(x, top, border, height);
  }
  if (sheet.margin.down === 0) {
    for (const y of [top, top + height - border]) pen.fillRect(left, y, width, border);
  }
  for (const point of grid.starPoints) {
    const { x, y } = centreOf(layout, point);
    traceCircle(pen, x, y, clamp(0.105 * cell, 1.5 * line, 5.5 * ratio));
    pen.fill();
  }
}

/** Picks out a point's row and column, which show where it is while a finger hides it. */
export function paintSights(pen: Pen, layout: Layout, look: Look, at: Cell): void {
  const { cell, line, origin } = layout;
  const grid = layout.sheet.cells;
  const extra = Math.ceil(line / 3);
  const x = origin.x + columnOf(grid, at) * cell - extra;
  const y = origin.y + rowOf(grid, at) * cell - extra;
  pen.fillStyle = look.tones.info[0];
  pen.fillRect(x, origin.y, line + 2 * extra, (grid.height - 1) * cell + line);
  pen.fillRect(origin.x, y, (grid.width - 1) * cell + line, line + 2 * extra);
}

/** On an unrolled board, a point's number is that of its row plus that of its column. */
function labelsOf({ board, cells, points, isUnrolled }: Sheet) {
  if (!isUnrolled) return { column: columnName, row: (row: number) => `${cells.height - row}` };
  return {
    column: (column: number) => `${columnOf(board, points[column] ?? 0)}`,
    row: (row: number) => `${rowOf(board, points[row * cells.width] ?? 0) * board.width}`,
  };
}

/** When zooming takes the top or left edge out of sight, its coordinates stay behind on a strip. */
export function paintCoordinates(pen: Pen, layout: Layout, look: Look, aim: Cell | null): void {
  const { sheet, cell, band, wood, ratio } = layout;
  const grid = sheet.cells;
  const labels = labelsOf(sheet);
  const { colour, weight, strip } = look.lettering;
  const [left, top] = [Math.max(0, wood.x), Math.max(0, wood.y)];
  pen.fillStyle = strip;
  if (wood.x < 0) pen.fillRect(0, wood.y, band, wood.height);
  if (wood.y < 0) pen.fillRect(wood.x, 0, wood.width, band);

  const size = Math.round(clamp((sheet.isUnrolled ? 0.4 : 0.5) * band, 8.5 * ratio, 16 * ratio));
  const every = Math.ceil((size * (grid.width > 25 || sheet.isUnrolled ? 1.7 : 1.2)) / cell);
  const inset = (sheet.isUnrolled ? 0.5 : 0.6) * band;
  const first = centreOf(layout, 0);
  pen.textAlign = "center";
  function write(text: string, x: number, y: number, aimedAt: boolean) {
    pen.font = `${aimedAt ? 800 : weight} ${size}px ${FONT}`;
    pen.fillStyle = aimedAt ? look.tones.neutral[0] : colour;
    pen.fillText(text, x, Math.round(y + 0.36 * size), sheet.isUnrolled ? 0.9 * band : undefined);
  }
  for (let column = 0; column < grid.width; column += every) {
    const x = first.x + column * cell;
    if (x < left + band) continue;
    for (const y of [top + inset, wood.y + wood.height - inset]) {
      write(labels.column(column), x, y, aim !== null && columnOf(grid, aim) === column);
    }
  }
  for (let row = grid.height - 1; row >= 0; row -= every) {
    const y = first.y + row * cell;
    if (y < top + band) continue;
    for (const x of [left + inset, wood.x + wood.width - inset]) {
      write(labels.row(row), x, y, aim !== null && rowOf(grid, aim) === row);
    }
  }
}
