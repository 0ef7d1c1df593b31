/** Slate and shell stones and their shadow, drawn once for each size. */
import type { Colour } from "../board/view";
import { blankPen, type Pen, traceCircle } from "./look";

/** No two neighbouring shells should show the same stripes. */
const SHELLS = 7;

export interface Sprites {
  readonly cell: number;
  readonly line: number;
  readonly shadow: HTMLCanvasElement;
  readonly stones: Readonly<Record<Colour, readonly HTMLCanvasElement[]>>;
}

type Stops = readonly (readonly [at: number, colour: string])[];

/** Fills the present path with a gradient that spreads from a place to a circle about the middle. */
function glow(pen: Pen, x: number, y: number, radius: number, stops: Stops): void {
  const gradient = pen.createRadialGradient(x, y, 0, x * 0.3, y * 0.3, radius);
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  pen.fillStyle = gradient;
  pen.fill();
}

function slate(pen: Pen, radius: number): void {
  traceCircle(pen, 0, 0, radius);
  glow(pen, -0.36 * radius, -0.42 * radius, 1.15 * radius, [
    [0, "#686c72"],
    [0.18, "#474a50"],
    [0.5, "#222327"],
    [0.88, "#0c0c0e"],
    [1, "#1c1712"],
  ]);
}

function shell(pen: Pen, radius: number, outline: number, variant: number): void {
  traceCircle(pen, 0, 0, radius - outline / 2);
  glow(pen, -0.34 * radius, -0.4 * radius, 1.15 * radius, [
    [0, "#ffffff"],
    [0.45, "#f9f7f1"],
    [0.78, "#e7e3d9"],
    [1, "#c6bfb0"],
  ]);
  pen.save();
  pen.clip();
  pen.rotate(variant * 2.4);
  pen.strokeStyle = "#8c7a550a";
  for (let stripe = 0; stripe < 15; stripe++) {
    pen.lineWidth = radius * (0.04 + 0.025 * Math.sin(stripe * 2.1 + variant));
    traceCircle(pen, 3.5 * radius, 0, radius * (2.6 + 0.13 * stripe));
    pen.stroke();
  }
  pen.restore();
  traceCircle(pen, 0, 0, radius - outline / 2);
  pen.lineWidth = outline;
  pen.strokeStyle = "#6f6350";
  pen.stroke();
}

function shade(pen: Pen, radius: number): void {
  pen.translate(0.1 * radius, 0.16 * radius);
  traceCircle(pen, 0, 0, 1.2 * radius);
  glow(pen, 0, 0, 1.2 * radius, [
    [0.6, "#3a1e0490"],
    [0.78, "#3a1e0450"],
    [0.9, "#3a1e041a"],
    [1, "#3a1e0400"],
  ]);
}

export function makeSprites(cell: number, line: number): Sprites {
  // As odd or even as a line, so that a stone is centred without being resampled.
  const size = 2 * Math.ceil(0.7 * cell) + (line % 2);
  const radius = 0.485 * cell;
  const outline = Math.max(0.9, 0.7 * line);
  function sprite(draw: (pen: Pen) => void) {
    const pen = blankPen(size);
    pen.translate(size / 2, size / 2);
    draw(pen);
    return pen.canvas;
  }
  const white = Array.from({ length: SHELLS }, (_, variant) =>
    sprite((pen) => shell(pen, radius, outline, variant)),
  );
  const black = [sprite((pen) => slate(pen, radius))];
  return { cell, line, shadow: sprite((pen) => shade(pen, radius)), stones: { black, white } };
}
