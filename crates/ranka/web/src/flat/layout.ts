/** Where the flat board lies on its canvas. Every length is a whole number of device pixels. */
import { columnOf, nearestOnGrid, rowOf } from "../board/grid";
import type { Cell, Sheet } from "./sheet";

export interface Place {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Place {
  readonly width: number;
  readonly height: number;
}

/** The room that the board has. */
export interface Frame {
  readonly sheet: Sheet;
  readonly coordinates: boolean;
  readonly width: number;
  readonly height: number;
  /** Device pixels to a CSS pixel. */
  readonly ratio: number;
}

/** How far the view is magnified, and how many cells it has strayed from the board's middle. */
export interface Camera extends Place {
  readonly zoom: number;
}

export const WHOLE_BOARD: Camera = { zoom: 1, x: 0, y: 0 };

export interface Layout extends Frame {
  /** The distance between two lines, across and down alike. */
  readonly cell: number;
  /** A line's thickness. */
  readonly line: number;
  /** The first pixel of the first column's line, and of the first row's. */
  readonly origin: Place;
  /** The depth of the strip along each edge that holds the coordinates. */
  readonly band: number;
  readonly wood: Box;
  /** The camera asked for, brought within its limits. */
  readonly camera: Camera;
}

/** In CSS pixels. */
const LARGEST_CELL = 112;
const ZOOMED_CELL = 88;
const BAND = { least: 13, most: 34 };
/** The rows of an unrolled board have longer numbers. */
const NUMBERED_BAND = 1.4;
/** How far beyond the outer lines, in cells, a place still belongs to the edge point. */
const EDGE_REACH = 0.75;

export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

function measure({ sheet: { cells, isUnrolled }, coordinates, ratio }: Frame, cell: number) {
  const line = Math.max(1, Math.round(Math.min(cell / 38, 1.4 * ratio)));
  const lettered = clamp(0.56 * cell, BAND.least * ratio, BAND.most * ratio);
  const band = Math.ceil(coordinates ? lettered * (isUnrolled ? NUMBERED_BAND : 1) : 0.16 * cell);
  const margin = Math.ceil(cell / 2) + band;
  const span = (lines: number) => (lines - 1) * cell + line + 2 * margin;
  return { line, band, margin, width: span(cells.width), height: span(cells.height) };
}

/** The air around the board: none to spare on a phone. */
function paddingOf({ width, height, ratio }: Frame): number {
  return clamp((Math.min(width, height) - 380 * ratio) * 0.06, 2 * ratio, 32 * ratio);
}

function fittingCell(frame: Frame): number {
  const { width, height, ratio } = frame;
  const { cells } = frame.sheet;
  const air = 2 * paddingOf(frame);
  let cell = Math.floor(Math.min(width / cells.width, height / cells.height, LARGEST_CELL * ratio));
  for (; cell > 2; cell--) {
    const size = measure(frame, cell);
    if (size.width + air <= width && size.height + air <= height) break;
  }
  return Math.max(2, cell);
}

export function layOut(frame: Frame, wanted: Camera): Layout {
  const fitting = fittingCell(frame);
  const zoom = clamp(wanted.zoom, 1, Math.max(1.5, (ZOOMED_CELL * frame.ratio) / fitting));
  const cell = Math.round(fitting * zoom);
  const { line, band, margin, width, height } = measure(frame, cell);
  const slack = (size: number, room: number) =>
    zoom === 1 ? 0 : Math.max(0, (size - room) / 2 + paddingOf(frame)) / cell;
  const [across, down] = [slack(width, frame.width), slack(height, frame.height)];
  const camera = { zoom, x: clamp(wanted.x, -across, across), y: clamp(wanted.y, -down, down) };
  const x = Math.round((frame.width - width) / 2 - camera.x * cell);
  const y = Math.round((frame.height - height) / 2 - camera.y * cell);
  const origin = { x: x + margin, y: y + margin };
  return { ...frame, cell, line, band, origin, camera, wood: { x, y, width, height } };
}

/** The camera that magnifies by `factor`, and shows at `to` what was at `from`. */
export function zoomedAndPanned(layout: Layout, factor: number, from: Place, to: Place): Camera {
  const { camera, width, height } = layout;
  const next = layOut(layout, { ...camera, zoom: camera.zoom * factor });
  return {
    zoom: next.camera.zoom,
    x: camera.x + (from.x - width / 2) / layout.cell - (to.x - width / 2) / next.cell,
    y: camera.y + (from.y - height / 2) / layout.cell - (to.y - height / 2) / next.cell,
  };
}

/** The camera that has moved just enough to show a cell clear of the edges. */
export function cameraShowing(layout: Layout, shown: Cell): Camera {
  const { camera, cell, band, width, height } = layout;
  const { x, y } = centreOf(layout, shown);
  const beyond = (at: number, room: number) =>
    (at - clamp(at, cell + band, room - cell - band)) / cell;
  return { ...camera, x: camera.x + beyond(x, width), y: camera.y + beyond(y, height) };
}

/** The very middle of an intersection: half way through a pixel when lines are of odd thickness. */
export function centreOf({ sheet, origin, cell, line }: Layout, at: Cell): Place {
  return {
    x: origin.x + columnOf(sheet.cells, at) * cell + line / 2,
    y: origin.y + rowOf(sheet.cells, at) * cell + line / 2,
  };
}

export function cellAt(layout: Layout, place: Place, reach = EDGE_REACH): Cell | null {
  const { cell } = layout;
  const grid = layout.sheet.cells;
  const first = centreOf(layout, 0);
  const [column, row] = [(place.x - first.x) / cell, (place.y - first.y) / cell];
  const within = (at: number, lines: number) => at >= -reach && at <= lines - 1 + reach;
  if (!within(column, grid.width) || !within(row, grid.height)) return null;
  return nearestOnGrid(grid, column, row);
}
