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
  ZERO,
} from "./vec";

/** Drawn this many times too large each way, and then shrunk, for smooth outlines. */
const OVERSAMPLING = 2;
const MARGIN = 0.05;
const TRIANGLE_BUDGET = 3200;
/** With x to the right, y up and z towards the eye. */
const LIGHT = unit([0.42, 0.76, 0.55]);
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
  /** Linear red, green and blue. */
  readonly colours: Float32Array;
  readonly depths: Float32Array;
  readonly scale: number;
  private readonly axes: readonly [Vec, Vec, Vec];
  private readonly shift: Vec;

  constructor(
    readonly size: number,
    eye: Vec,
    places: readonly Vec[],
  ) {
    this.colours = new Float32Array(3 * size * size);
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
    const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
    const first = (values: number[]) => Math.max(0, Math.round(Math.min(...values)));
    const end = (values: number[]) => Math.min(this.size, Math.round(Math.max(...values)));
    const [left, right, top] = [first(xs), end(xs), end(ys)];
    for (let y = first(ys); y < top; y++) {
      for (let x = left; x < right; x++) visit(x + 0.5, y + 0.5, y * this.size + x);
    }
  }

  /** Takes the pixel if nothing nearer has it. */
  claim(pixel: number, depth: number): boolean {
    if (depth <= (this.depths[pixel] ?? depth)) return false;
    this.depths[pixel] = depth;
    return true;
  }
}

const lightOn = (normal: Vec) => 0.3 + 0.16 * normal[2] + 0.76 * Math.max(0, dot(normal, LIGHT));

/** How far a place is from the pith of the log. */
const ringAt = ([x, y, z]: Vec) => Math.hypot(x + 17, y + 9) + 0.25 * Math.sin(z * 0.35);

/** A value that varies evenly over a triangle: at its first corner, and for each pixel from there. */
interface Slope {
  readonly start: number;
  readonly perX: number;
  readonly perY: number;
}

const valueAt = ({ start, perX, perY }: Slope, x: number, y: number) => start + perX * x + perY * y;

/** This runs for every pixel, so it works in plain numbers and makes no vectors. */
function drawTriangle(plate: Plate, corners: Vertex[], halfLine: number): void {
  const places = corners.map(({ position }) => plate.place(position));
  const [a, b, c] = [at(places, 0), at(places, 1), at(places, 2)];
  const area = turning([a[0], a[1]], [b[0], b[1]], [c[0], c[1]]);
  if (Math.abs(area) < 1e-9) return;
  const slope = (value: (corner: Vertex, index: number) => number): Slope => {
    const [start = 0, atB = 0, atC = 0] = corners.map(value);
    return {
      start,
      perX: ((atB - start) * (c[1] - a[1]) - (atC - start) * (b[1] - a[1])) / area,
      perY: ((atC - start) * (b[0] - a[0]) - (atB - start) * (c[0] - a[0])) / area,
    };
  };
  const [towardsB, towardsC] = [slope((_, i) => Number(i === 1)), slope((_, i) => Number(i === 2))];
  const depth = slope((_, index) => at(places, index)[2]);
  const light = slope(({ normal }) => lightOn(scaled(plate.turned(normal), Math.sign(area))));
  const rings = slope(({ position }) => ringAt(position));
  const lines = [0, 1, 2, 3].map((slot) => {
    const across = slope((corner) => at(corner.across, slot));
    const pixel = Math.hypot(across.perX, across.perY) + 1e-6;
    return { across, pixel, along: slope((corner) => at(corner.along, slot)) };
  });
  plate.cover(places, (column, row, pixel) => {
    const x = column - a[0];
    const y = row - a[1];
    const u = valueAt(towardsB, x, y);
    const v = valueAt(towardsC, x, y);
    if (Math.min(u, v, 1 - u - v) < -1e-6 || !plate.claim(pixel, valueAt(depth, x, y))) return;
    let ink = 0;
    for (const line of lines) {
      const inside = (halfLine - Math.abs(valueAt(line.across, x, y))) / line.pixel + 0.5;
      if (inside > ink && Math.abs(valueAt(line.along, x, y)) <= 1) ink = Math.min(inside, 0.92);
    }
    const ring = valueAt(rings, x, y);
    const late = 0.4 + 0.4 * Math.sin(ring * 5 + 3 * Math.sin(ring * 1.3));
    for (let part = 0 as 0 | 1 | 2; part < 3; part++) {
      const wood = WOOD[part] + (LATE_WOOD[part] - WOOD[part]) * late;
      plate.colours[3 * pixel + part] = (wood + (INK[part] - wood) * ink) * valueAt(light, x, y);
    }
  });
}

interface Stone {
  readonly centre: Vec;
  readonly axis: Vec;
  readonly radius: number;
}

/** A few points in plain view, round one that is near the eye and faces it. */
function someStones(plate: Plate, { positions, normals, edgesAt }: Form): Stone[] {
  const seen = positions.flatMap((position, point) => {
    const [place, normal] = [plate.place(position), plate.turned(at(normals, point))];
    const spans = at(edgesAt, point).map((e) =>
      distance(position, at(positions, otherEnd(e, point))),
    );
    const radius = Math.min(0.48 * Math.min(...spans), 2.6) * plate.scale;
    if (Math.abs(normal[2]) < 0.4 || plate.depthAt(place) > place[2] + 3) return [];
    const axis = scaled(normal, Math.sign(normal[2]));
    const prominence = axis[2] + 0.3 * axis[1] + place[2] / plate.size;
    return [{ centre: plus(place, axis, radius * FLATNESS * 0.8), axis, radius, prominence }];
  });
  const usual = median(seen.map(({ radius }) => radius));
  const foremost = seen.toSorted((a, b) => b.prominence - a.prominence)[0]?.centre ?? ZERO;
  return seen
    .filter(({ radius }) => radius > 0.7 * usual)
    .sort((a, b) => distance(a.centre, foremost) - distance(b.centre, foremost))
    .filter((_, order) => order % 3 !== 2)
    .slice(0, clamp(Math.round(seen.length / 9), 3, 14));
}

function squareRound(centre: Vec, reach: number): Vec[] {
  return [-reach, reach].map((step) => plus(centre, [step, step, 0]));
}

function drawShadow(plate: Plate, { centre, axis, radius }: Stone): void {
  const middle = plus(plus(centre, axis, -0.1 * radius), LIGHT, -0.4 * radius);
  plate.cover(squareRound(middle, 1.3 * radius), (x, y, pixel) => {
    const away = distance([x, y, plate.depths[pixel] ?? 0], middle) / radius;
    const shade = clamp(0.4 + (away - 0.85) * 1.4, 0.4, 1);
    const colour = plate.colours.subarray(3 * pixel, 3 * pixel + 3);
    if (shade < 1) colour.set(colour.map((part) => part * shade));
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
    const normal = unit(toBall(plus(start, ray, rise)));
    const glint = 0.16 * Math.max(0, dot(normal, GLINT)) ** 24;
    plate.colours.set(plus([glint, glint, glint], colour, lightOn(normal)), 3 * pixel);
  });
}

function develop({ size, colours, depths }: Plate, { data, width }: ImageData): void {
  const sums = new Float32Array(data.length);
  depths.forEach((depth, sample) => {
    if (depth === Number.NEGATIVE_INFINITY) return;
    const row = width - 1 - Math.floor(sample / size / OVERSAMPLING);
    const first = 4 * (row * width + Math.floor((sample % size) / OVERSAMPLING));
    for (let part = 0; part < 4; part++) {
      sums[first + part] =
        (sums[first + part] ?? 0) + (part < 3 ? (colours[3 * sample + part] ?? 0) : 1);
    }
  });
  sums.forEach((sum, index) => {
    const covered = sums[index | 3] || 1;
    data[index] = 255 * (index % 4 === 3 ? sum / OVERSAMPLING ** 2 : (sum / covered) ** (1 / 2.2));
  });
}

/** A square canvas of this many pixels a side, clear wherever the board is not. */
export function pictureOf(surface: Surface, pixels: number): HTMLCanvasElement {
  const side = Math.max(1, Math.round(pixels));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser gave no 2D canvas to draw the board's picture on");
  const form = formOf(surface);
  const { vertices, indexes } = carve(form, TRIANGLE_BUDGET);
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
