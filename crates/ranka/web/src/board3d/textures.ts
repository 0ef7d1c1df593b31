/** Every texture in the scene, made from arithmetic. */

import {
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
  type Texture,
} from "three";
import { columnName } from "../board/grid";
import type { BoardState } from "../board/view";
import { type Layout, pointPosition } from "./layout";
import { hash, sequence } from "./random";

const { clamp, lerp, smoothstep } = MathUtils;

function tiling(data: Uint8Array, width: number, height: number): Texture {
  const texture = new DataTexture(data, width, height);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** Smooth noise over the unit square that repeats, with `cells` bumps to a side. */
function valueNoise(u: number, v: number, cells: number, salt: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const corner = (dx: number, dy: number) =>
    hash(((y + dy) % cells) * cells + ((x + dx) % cells), salt);
  const across = smoothstep(u * cells - x, 0, 1);
  return lerp(
    lerp(corner(0, 0), corner(1, 0), across),
    lerp(corner(0, 1), corner(1, 1), across),
    smoothstep(v * cells - y, 0, 1),
  );
}

/** Red is broad and smooth, green cloudy, blue different in every texel, alpha in between. */
export function noiseTexture(): Texture {
  const size = 256;
  const data = new Uint8Array(size * size * 4);
  for (let texel = 0; texel < size * size; texel++) {
    const [u, v] = [(texel % size) / size, Math.floor(texel / size) / size];
    const octave = (cells: number) => valueNoise(u, v, cells, cells);
    data[texel * 4] = 255 * (0.7 * octave(5) + 0.3 * octave(11));
    data[texel * 4 + 1] = 255 * (0.5 * octave(8) + 0.3 * octave(19) + 0.2 * octave(43));
    data[texel * 4 + 2] = 255 * hash(texel, 1);
    data[texel * 4 + 3] = 255 * octave(64);
  }
  return tiling(data, size, size);
}

/** A tree's years from the pith outwards: red is dark late wood, green the colour of the decade. */
export function ringTexture(): Texture {
  const size = 4096;
  const data = new Uint8Array(size * 4);
  let age = 0;
  for (let texel = 0; texel < size; texel++) {
    const u = texel / size;
    const weather = 0.55 * valueNoise(u, 0, 13, 2) + 0.45 * hash(Math.floor(age), 3);
    age += 1 / lerp(7, 30, weather);
    const season = age % 1;
    const lateWood = smoothstep(season, 0.4, 0.88) * (1 - smoothstep(season, 0.9, 1));
    data[texel * 4] = 255 * lateWood * lerp(0.45, 1, hash(Math.floor(age), 4));
    data[texel * 4 + 1] =
      255 *
      (0.45 * valueNoise(u, 0, 9, 5) +
        0.33 * valueNoise(u, 0, 37, 6) +
        0.22 * valueNoise(u, 0, 120, 7));
  }
  return tiling(data, size, 1);
}

function blackCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // Asking to read often keeps the canvas off the graphics card, where making one is slow.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser gave no 2D canvas to draw the board's textures on");
  pen.fillRect(0, 0, width, height);
  return pen;
}

function drawBambooSpray(pen: CanvasRenderingContext2D, random: () => number): void {
  for (let joint = 0; joint < 7; joint++) {
    pen.fillRect(0, -0.6, 25, 1.2);
    pen.translate(24, 0);
    pen.rotate((random() - 0.42) * 0.4);
    const side = joint === 6 ? 0 : joint % 2 ? 0.75 : -0.75;
    for (let leaf = -1; leaf <= 1; leaf++) {
      if (random() < 0.2) continue;
      const length = 30 + 26 * random();
      pen.save();
      pen.rotate(side + leaf * 0.5 + (random() - 0.5) * 0.4);
      pen.beginPath();
      pen.moveTo(3, 0);
      pen.quadraticCurveTo(length * 0.35, -length * 0.17, length, 2);
      pen.quadraticCurveTo(length * 0.35, length * 0.17, 3, 0);
      pen.fill();
      pen.restore();
    }
  }
}

/** Bamboo that leans in from all round a clearing: red is the near leaves, green the far ones. */
export function leafTexture(): Texture {
  const size = 1024;
  const pen = blackCanvas(size, size);
  const random = sequence(11);
  pen.globalCompositeOperation = "lighter";
  for (const [colour, sprays, reach] of [
    ["#f00", 15, 350],
    ["#0f0", 24, 410],
  ] as const) {
    pen.fillStyle = colour;
    for (let spray = 0; spray < sprays; spray++) {
      pen.resetTransform();
      pen.translate(size / 2, size / 2);
      pen.rotate(((spray + random() * 0.8) / sprays) * 2 * Math.PI);
      pen.translate(reach + (random() - 0.5) * 90, 0);
      pen.rotate(Math.PI + (random() - 0.5) * 1.1);
      drawBambooSpray(pen, random);
    }
  }
  return new CanvasTexture(pen.canvas);
}

/** The lettering in the board's margins, over the whole of its top. */
export function labelTexture({ grid, halfWidth, halfDepth, coordinates }: Layout): Texture {
  if (!coordinates) return new CanvasTexture(blackCanvas(1, 1).canvas);
  const scale = Math.min(64, 1024 / Math.max(halfWidth, halfDepth));
  const pen = blackCanvas(Math.round(2 * halfWidth * scale), Math.round(2 * halfDepth * scale));
  pen.fillStyle = "#fff";
  pen.font = `500 ${0.42 * scale}px "Palatino Linotype", Palatino, "Noto Serif", serif`;
  pen.textAlign = "center";
  const write = (text: string, x: number, z: number) =>
    pen.fillText(text, (x + halfWidth) * scale, (z + halfDepth + 0.15) * scale, 0.54 * scale);
  for (const side of [-1, 1]) {
    for (let column = 0; column < grid.width; column++) {
      write(columnName(column), pointPosition(grid, column).x, side * (halfDepth - 0.37) - 0.04);
    }
    for (let row = 0; row < grid.height; row++) {
      const { z } = pointPosition(grid, row * grid.width);
      write(String(grid.height - row), side * (halfWidth - 0.39), z);
    }
  }
  const texture = new CanvasTexture(pen.canvas);
  texture.flipY = false;
  return texture;
}

/**
 * One texel a point: red marks a star point, green is Black's tint and blue White's. Alpha marks
 * the `cleared` points, which the lines stop short of.
 */
export function pointTexture(
  { grid, tint }: Pick<BoardState, "grid" | "tint">,
  cleared: Iterable<number>,
): Texture {
  const data = new Uint8Array(grid.width * grid.height * 4);
  for (const point of grid.starPoints) data[point * 4] = 255;
  for (const point of cleared) data[point * 4 + 3] = 255;
  for (let point = 0; point < (tint?.length ?? 0); point++) {
    const value = clamp(tint?.[point] ?? 0, -1, 1);
    data[point * 4 + (value > 0 ? 1 : 2)] = 255 * Math.abs(value);
  }
  const texture = new DataTexture(data, grid.width, grid.height);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
