/** Draws the part of a game tree that is in sight. Lengths are in CSS pixels. */
import type { NodeView } from "../api/generated";
import { FONT } from "../board/writing";
import type { TreeLayout } from "./layout";
import { setsUp } from "./setup";

type Pen = CanvasRenderingContext2D;

export const CELL = 28;
/** The air round the whole tree. */
export const MARGIN = 2;
const RADIUS = 10.5;
const STONES = {
  black: { fill: "#1b1a18", ink: "#f8f5ec" },
  white: { fill: "#fdfbf6", ink: "#17140f" },
};
/** Of the nodes off the line that is being followed. */
const FADED = 0.68;

export interface Tree {
  readonly nodes: readonly NodeView[];
  readonly layout: TreeLayout;
  /** The node in each column of the line that is being followed. */
  readonly line: readonly number[];
  readonly current: number;
}

export interface Seen {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Palette {
  readonly edge: string;
  readonly accent: string;
  readonly ground: string;
}

export const middleOf = (cell: number) => MARGIN + (cell + 0.5) * CELL;
export const cellAt = (length: number) => Math.floor((length - MARGIN) / CELL);
export const spanOf = (cells: number) => cells * CELL + 2 * MARGIN;

export function paintTree(pen: Pen, tree: Tree, seen: Seen, palette: Palette): void {
  const { nodes, layout, line, current } = tree;
  const [top, bottom] = [cellAt(seen.y), cellAt(seen.y + seen.height) + 1];
  const [left, right] = [cellAt(seen.x), cellAt(seen.x + seen.width) + 1];
  // The window's corner is taken off here, in doubles: a canvas keeps only floats.
  const xOf = (node: number) => middleOf(layout.columns[node] ?? 0) - seen.x;
  const yOf = (node: number) => middleOf(layout.rows[node] ?? 0) - seen.y;
  const shown: number[] = [];
  for (let column = left; column <= right; column++) {
    shown.push(...layout.within(column, top, bottom));
  }

  function strokeLines(ends: readonly number[], colour: string, thickness: number) {
    const near = (y: number) => Math.min(seen.height + 2 * CELL, Math.max(-2 * CELL, y));
    pen.beginPath();
    for (const node of ends) {
      const parent = nodes[node]?.parent ?? null;
      if (parent === null) continue;
      const y = near(yOf(node));
      pen.moveTo(xOf(parent), near(yOf(parent)));
      if (yOf(node) > yOf(parent)) pen.lineTo(xOf(parent), y - CELL);
      pen.lineTo(xOf(node), y);
    }
    pen.strokeStyle = colour;
    pen.lineWidth = thickness;
    pen.stroke();
  }

  pen.lineJoin = "round";
  strokeLines(shown, palette.edge, 1);
  strokeLines(line.slice(Math.max(0, left), right + 1), palette.accent, 2.5);
  pen.beginPath();
  pen.roundRect(xOf(current) - CELL / 2, yOf(current) - CELL / 2, CELL, CELL, 7);
  pen.fillStyle = palette.accent;
  pen.fill();
  pen.textAlign = "center";
  pen.font = `600 10px ${FONT}`;
  for (const index of shown) {
    const node = nodes[index];
    const followed = line[layout.columns[index] ?? 0] === index;
    if (node) paintNode(pen, node, xOf(index), yOf(index), followed ? 1 : FADED, palette);
  }
  paintThumbs(pen, layout, seen, palette);
}

function paintNode(
  pen: Pen,
  node: NodeView,
  x: number,
  y: number,
  opacity: number,
  palette: Palette,
) {
  const { move } = node;
  const stone = move && STONES[move.colour];
  if (move) traceDisc(pen, x, y, RADIUS);
  else if (setsUp(node)) traceDiamond(pen, x, y, RADIUS);
  else traceDisc(pen, x, y, 5);
  // The ground goes under a faded stone, or the line would show through it.
  pen.fillStyle = palette.ground;
  pen.fill();
  pen.globalAlpha = opacity;
  pen.fillStyle = stone?.fill ?? (setsUp(node) ? STONES.white.fill : palette.edge);
  pen.fill();
  if (!move && setsUp(node)) {
    pen.beginPath();
    pen.moveTo(x, y - RADIUS);
    pen.lineTo(x - RADIUS, y);
    pen.lineTo(x, y + RADIUS);
    pen.fillStyle = STONES.black.fill;
    pen.fill();
    traceDiamond(pen, x, y, RADIUS);
  }
  pen.strokeStyle = palette.edge;
  pen.lineWidth = 1;
  pen.stroke();
  pen.globalAlpha = 1;
  if (move && stone) {
    pen.fillStyle = stone.ink;
    pen.fillText(move.point === null ? "–" : `${node.moveNumber}`, x, y + 3.6, 1.7 * RADIUS);
  }
  if (node.comment) {
    traceDisc(pen, x + 9, y - 9, 3.5);
    paintSign(pen, "#e08a1e", palette);
  }
  if (move && setsUp(node)) {
    traceDiamond(pen, x + 9, y + 9, 4.5);
    paintSign(pen, palette.edge, palette);
  }
}

function paintSign(pen: Pen, colour: string, { ground }: Palette): void {
  pen.fillStyle = colour;
  pen.fill();
  pen.strokeStyle = ground;
  pen.stroke();
}

function traceDisc(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function traceDiamond(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.moveTo(x, y - radius);
  pen.lineTo(x + radius, y);
  pen.lineTo(x, y + radius);
  pen.lineTo(x - radius, y);
  pen.closePath();
}

/** Thin bars along the edges say how much more there is, as scroll bars do. */
function paintThumbs(pen: Pen, layout: TreeLayout, seen: Seen, palette: Palette): void {
  function thumb(at: number, room: number, whole: number): [start: number, length: number] {
    if (whole <= room + MARGIN) return [0, 0];
    const length = Math.max(14, (room * room) / whole);
    return [4 + ((room - length) * at) / (whole - room), length - 8];
  }
  const [x, width] = thumb(seen.x, seen.width, spanOf(layout.width));
  const [y, height] = thumb(seen.y, seen.height, spanOf(layout.height));
  pen.fillStyle = palette.edge;
  pen.globalAlpha = 0.6;
  pen.fillRect(x, seen.height - 3, width, 2);
  pen.fillRect(seen.width - 3, y, 2, height);
  pen.globalAlpha = 1;
}
