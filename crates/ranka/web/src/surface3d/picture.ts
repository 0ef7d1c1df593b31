/** A small still of a board, worked out pixel by pixel. It needs neither WebGL nor three.js. */
import type { Surface } from "../board/view";
import { carve, type Vertex } from "./carving";
import { eyeDirection, type Form, formOf, otherEnd, outlookOn } from "./form";
import { turning } from "./polygon";
import {
  at,
  clamp,
  distance,
  dot,
  median,
  minus,
  plus,
  scaled,
  tangents,
  unit,
  type Vec,
  weighted,
} from "./vec";

/** Drawn this many times too large each way, and then shrunk, for smooth outlines. */
const OVERSAMPLING = 2;
const MARGIN = 0.05;
/** With x to the right, y up and z towards the eye. */
const LIGHT = unit([-0.5, 0.72, 0.55]);
const GLINT = unit(plus(LIGHT, [0, 0, 1]));
/** Linear colours. */
const WOOD: Vec = [0.74, 0.44, 0.145];
const LATE_WOOD: Vec = [0.62, 0.33, 0.09];
const INK: Vec = [0.03, 0.018, 0.01];
const SLATE: Vec = [0.014, 0.015, 0.018];
const SHELL: Vec = [0.84, 0.82, 0.77];
/** A stone's half height, in radii. */
const FLATNESS = 0.45;

/** Pixels with a depth each. Places on it are in pixels, with y up and z towards the eye. */
class Plate {
  readonly colours: (Vec | undefined)[];
  readonly depths: Float32Array;
  readonly scale: number;
  private readonly axes: readonly [Vec, Vec, Vec];
  private readonly shift: Vec;

  constructor(
    readonly size: number,
    eye: Vec,
    places: readonly Vec[],
  ) {
    this.colours = new Array(size * size);
    this.depths = new Float32Array(size * size).fill(Number.NEGATIVE_INFINITY);
    this.axes = [...tangents(eye), eye];
    const range = (axis: Vec) => {
      const values = places.map((place) => dot(place, axis));
      const low = values.reduce((a, b) => Math.min(a, b));
      const high = values.reduce((a, b) => Math.max(a, b));
      return { middle: (low + high) / 2, extent: high - low };
    };
    const [x, y] = [range(this.axes[0]), range(this.axes[1])];
    this.scale = (size * (1 - 2 * MARGIN)) / Math.max(x.extent, y.extent, 1);
    this.shift = [size / 2 - x.middle * this.scale, size / 2 - y.middle * this.scale, 0];
  }

  turned(vector: Vec): Vec {
    return [dot(vector, this.axes[0]), dot(vector, this.axes[1]), dot(vector, this.axes[2])];
  }

  place(position: Vec): Vec {
    return plus(this.shift, this.turned(position), this.scale);
  }

  depthAt([x, y]: Vec): number {
    return this.depths[Math.floor(y) * this.size + Math.floor(x)] ?? Number.NEGATIVE_INFINITY;
  }

  /** Visits the middle of every pixel in the box round some places. */
  cover(places: Vec[], visit: (x: number, y: number, pixel: number) => void): void {
    const bound = (pick: typeof Math.min, axis: 0 | 1) =>
      clamp(Math.floor(pick(...places.map((place) => place[axis]))), 0, this.size - 1);
    const [left, right, top] = [bound(Math.min, 0), bound(Math.max, 0), bound(Math.max, 1)];
    for (let y = bound(Math.min, 1); y <= top; y++) {
      for (let x = left; x <= right; x++) visit(x + 0.5, y + 0.5, y * this.size + x);
    }
  }

  /** Takes the pixel if nothing nearer has it. */
  claim(pixel: number, depth: number): boolean {
    if (depth <= at(this.depths, pixel)) return false;
    this.depths[pixel] = depth;
    return true;
  }
}

function lit(colour: Vec, normal: Vec, gloss: number): Vec {
  const light = 0.3 + 0.16 * normal[2] + 0.76 * Math.max(0, dot(normal, LIGHT));
  return plus(scaled(colour, light), [1, 0.97, 0.9], gloss * Math.max(0, dot(normal, GLINT)) ** 24);
}

function woodAt([x, y, z]: Vec): Vec {
  const ring = Math.hypot(x + 17, y + 9) + 0.25 * Math.sin(z * 0.35);
  const late = 0.4 + 0.3 * Math.sin(ring * 6 + 2 * Math.sin(ring * 1.7)) + 0.25 * Math.sin(ring);
  return weighted([WOOD, LATE_WOOD], [1 - late, late]);
}

function drawTriangle(plate: Plate, corners: Vertex[], halfLine: number): void {
  const positions = corners.map(({ position }) => position);
  const places = positions.map((position) => plate.place(position));
  const [a, b, c] = [at(places, 0), at(places, 1), at(places, 2)];
  const area = turning([a[0], a[1]], [b[0], b[1]], [c[0], c[1]]);
  if (Math.abs(area) < 1e-9) return;
  const normals = corners.map(({ normal }) => scaled(plate.turned(normal), Math.sign(area)));
  const perX: Vec = scaled([b[1] - c[1], c[1] - a[1], a[1] - b[1]], 1 / area);
  const perY: Vec = scaled([c[0] - b[0], a[0] - c[0], b[0] - a[0]], 1 / area);
  const of = (value: (corner: Vertex) => number): Vec => [
    value(at(corners, 0)),
    value(at(corners, 1)),
    value(at(corners, 2)),
  ];
  const lines = [0, 1, 2, 3].map((slot) => {
    const across = of((corner) => at(corner.across, slot));
    const pixel = Math.hypot(dot(across, perX), dot(across, perY)) + 1e-6;
    return { across, pixel, along: of((corner) => at(corner.along, slot)) };
  });
  plate.cover(places, (x, y, pixel) => {
    const weights = plus(plus([1, 0, 0], perX, x - a[0]), perY, y - a[1]);
    if (Math.min(...weights) < -1e-6 || !plate.claim(pixel, dot(weights, [a[2], b[2], c[2]])))
      return;
    let ink = 0;
    for (const line of lines) {
      const inside = (halfLine - Math.abs(dot(weights, line.across))) / line.pixel + 0.5;
      if (Math.abs(dot(weights, line.along)) <= 1) ink = Math.max(ink, clamp(inside, 0, 0.92));
    }
    const colour = weighted([woodAt(weighted(positions, weights)), INK], [1 - ink, ink]);
    plate.colours[pixel] = lit(colour, unit(weighted(normals, weights)), 0.05);
  });
}

interface Stone {
  readonly centre: Vec;
  readonly axis: Vec;
  readonly radius: number;
}

/** A few points in plain view, near one another and a little above the middle. */
function someStones(plate: Plate, { positions, normals, edgesAt }: Form): Stone[] {
  const seen = positions.flatMap((position, point) => {
    const [place, normal] = [plate.place(position), plate.turned(at(normals, point))];
    const spans = at(edgesAt, point).map((e) =>
      distance(position, at(positions, otherEnd(e, point))),
    );
    const radius = Math.min(0.48 * Math.min(...spans), 2.6) * plate.scale;
    if (Math.abs(normal[2]) < 0.4 || plate.depthAt(place) > place[2] + 3) return [];
    const axis = scaled(normal, Math.sign(normal[2]));
    const offCentre = Math.hypot(place[0] - 0.46 * plate.size, place[1] - 0.56 * plate.size);
    return [{ centre: plus(place, axis, radius * FLATNESS * 0.8), axis, radius, offCentre }];
  });
  const usual = median(seen.map(({ radius }) => radius));
  return seen
    .filter(({ radius }) => radius > 0.7 * usual)
    .sort((a, b) => a.offCentre - b.offCentre)
    .filter((_, order) => order % 3 !== 2)
    .slice(0, clamp(Math.round(seen.length / 9), 3, 14));
}

function squareRound(centre: Vec, reach: number): Vec[] {
  return [-reach, reach].map((step) => plus(centre, [step, step, 0]));
}

function drawShadow(plate: Plate, { centre, axis, radius }: Stone): void {
  const middle = plus(plus(centre, axis, -0.1 * radius), LIGHT, -0.4 * radius);
  plate.cover(squareRound(middle, 1.3 * radius), (x, y, pixel) => {
    const colour = plate.colours[pixel];
    const away = distance([x, y, at(plate.depths, pixel)], middle) / radius;
    if (colour) plate.colours[pixel] = scaled(colour, clamp(0.4 + (away - 0.85) * 1.4, 0.4, 1));
  });
}

function drawStone(plate: Plate, { centre, axis, radius }: Stone, colour: Vec): void {
  const toBall = (v: Vec) => scaled(plus(v, axis, dot(v, axis) * (1 / FLATNESS - 1)), 1 / radius);
  const ray = toBall([0, 0, 1]);
  plate.cover(squareRound(centre, radius), (x, y, pixel) => {
    const start = toBall(minus([x, y, centre[2]], centre));
    const room = dot(start, ray) ** 2 - dot(ray, ray) * (dot(start, start) - 1);
    if (room < 0) return;
    const rise = (Math.sqrt(room) - dot(start, ray)) / dot(ray, ray);
    if (!plate.claim(pixel, centre[2] + rise)) return;
    plate.colours[pixel] = lit(colour, unit(toBall(plus(start, ray, rise))), 0.16);
  });
}

function develop({ size, colours }: Plate, image: ImageData): void {
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const [column, row] = [pixel % image.width, Math.floor(pixel / image.width)];
    let sum: Vec = [0, 0, 0];
    let covered = 0;
    for (let sample = 0; sample < OVERSAMPLING ** 2; sample++) {
      const y = size - 1 - row * OVERSAMPLING - Math.floor(sample / OVERSAMPLING);
      const colour = colours[y * size + column * OVERSAMPLING + (sample % OVERSAMPLING)];
      if (!colour) continue;
      sum = plus(sum, colour);
      covered++;
    }
    if (covered === 0) continue;
    const shown = sum.map((light) => 255 * (light / covered) ** (1 / 2.2));
    image.data.set([...shown, (255 * covered) / OVERSAMPLING ** 2], 4 * pixel);
  }
}

/** A square canvas of this many pixels a side, clear wherever the board is not. */
export function pictureOf(surface: Surface, pixels: number): HTMLCanvasElement {
  const side = Math.max(1, Math.round(pixels));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser gave no 2D canvas to draw the board's picture on");
  const form = formOf(surface);
  const { vertices, indexes } = carve(form);
  const places = vertices.map(({ position }) => position);
  const plate = new Plate(side * OVERSAMPLING, eyeDirection(outlookOn(form)), places);
  const cell = median(form.faces.map(({ area }) => Math.sqrt(area)));
  const halfLine = clamp(0.03 * cell, 0.35 / plate.scale, 0.1);
  for (let first = 0; first < indexes.length; first += 3) {
    const corners = indexes.slice(first, first + 3).map((index) => at(vertices, index));
    drawTriangle(plate, corners, halfLine);
  }
  const stones = someStones(plate, form);
  for (const stone of stones) drawShadow(plate, stone);
  for (const [order, stone] of stones.entries()) drawStone(plate, stone, order % 2 ? SHELL : SLATE);
  const image = pen.createImageData(side, side);
  develop(plate, image);
  pen.putImageData(image, 0, 0);
  return canvas;
}
