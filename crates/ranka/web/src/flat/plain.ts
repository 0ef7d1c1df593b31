/** The style for e-ink: every pixel is black or white, and shape stands in for colour. */
import { centreOf, type Layout } from "./layout";
import { blankPen, type FlatStone, type Look, type Pen, traceCircle } from "./look";

const [BLACK, WHITE] = ["#000", "#fff"];
const INK = [BLACK, WHITE] as const;
/** The CSS pixels between the dots or strokes of a tint, from each strength upwards. */
const SPACINGS = [
  [0.45, 4],
  [0.18, 6],
  [0.04, 9],
] as const;
/** A little above the middle grey, so that thin lettering holds together. */
const DARKEST_WHITE = 150;

/** Dots for Black and slanting strokes for White. */
function shading(pen: Pen, forBlack: boolean, spacing: number, ratio: number) {
  const dot = Math.max(1, Math.round(ratio));
  const size = spacing * dot;
  const tile = blankPen(size);
  if (forBlack) tile.fillRect(0, 0, 2 * dot, 2 * dot);
  else for (let at = 0; at < size; at += dot) tile.fillRect(at, size - at - dot, dot, dot);
  return pen.createPattern(tile.canvas, "repeat") ?? WHITE;
}

function tint(pen: Pen, layout: Layout, values: ArrayLike<number>): void {
  const { cell, ratio } = layout;
  const [forWhite, forBlack] = [false, true].map((black) =>
    SPACINGS.map(([, spacing]) => shading(pen, black, spacing, ratio)),
  );
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? 0;
    const level = SPACINGS.findIndex(([least]) => Math.abs(value) >= least);
    const pattern = (value > 0 ? forBlack : forWhite)?.[level];
    if (!pattern) continue;
    const { x, y } = centreOf(layout, at);
    pen.fillStyle = pattern;
    pen.fillRect(Math.floor(x - cell / 2), Math.floor(y - cell / 2), cell, cell);
  }
}

/** A stone that is not really there is a smaller one, inside a broken outline of its full size. */
function stones(pen: Pen, layout: Layout, all: readonly FlatStone[]): void {
  const { cell, line } = layout;
  const outline = Math.max(line, Math.round(cell / 22));
  const radius = 0.48 * cell - outline / 2;
  pen.strokeStyle = BLACK;
  pen.lineWidth = outline;
  function disc(x: number, y: number, size: number, fill: string, dashes: number[] = []) {
    traceCircle(pen, x, y, size);
    pen.fillStyle = fill;
    pen.fill();
    pen.setLineDash(dashes);
    pen.stroke();
  }
  for (const { cell: at, colour, kind } of all) {
    const { x, y } = centreOf(layout, at);
    if (kind !== "living") disc(x, y, radius, WHITE, [(Math.PI * radius) / 10]);
    disc(x, y, kind === "living" ? radius : 0.68 * radius, colour === "black" ? BLACK : WHITE);
  }
}

/** Every other pixel is rubbed out, as on a chessboard. */
function dim(pen: Pen, { wood }: Layout): void {
  const tile = blankPen(2);
  tile.fillStyle = WHITE;
  for (const at of [0, 1]) tile.fillRect(at, at, 1, 1);
  pen.fillStyle = pen.createPattern(tile.canvas, "repeat") ?? "transparent";
  pen.fillRect(wood.x, wood.y, wood.width, wood.height);
}

function harden(pen: Pen, { width, height }: Layout): void {
  const picture = pen.getImageData(0, 0, width, height);
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4) {
    const level = (data[at + 1] ?? 0) < DARKEST_WHITE ? 0 : 255;
    data[at] = data[at + 1] = data[at + 2] = level;
  }
  pen.putImageData(picture, 0, 0);
}

export const plainLook = (): Look => ({
  ink: BLACK,
  lettering: { colour: BLACK, weight: 600, strip: WHITE },
  owners: { black: BLACK, white: WHITE },
  tones: { neutral: INK, good: INK, warning: INK, bad: INK, info: INK },
  halo: WHITE,
  colourless: true,
  ground(pen, { width, height }) {
    pen.fillStyle = WHITE;
    pen.fillRect(0, 0, width, height);
  },
  tint,
  stones,
  dim,
  finish: harden,
});
