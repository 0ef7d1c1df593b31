/** Reads the canvas, and finds the board in it from the pixels alone. */
import type { Page } from "@playwright/test";
import type { Grid, Marker } from "../../src/board/view";
import type { Pixels } from "./harness";

export type Place = readonly [x: number, y: number];
export type Rgb = readonly [red: number, green: number, blue: number];

export class Picture {
  private constructor(
    readonly width: number,
    readonly height: number,
    readonly bytes: Buffer,
  ) {}

  static async of(page: Page): Promise<Picture> {
    const pixels = await page.evaluate(async () => {
      await board.view.settled();
      return board.pixels();
    });
    return Picture.from(pixels);
  }

  static from({ width, height, data }: Pixels): Picture {
    return new Picture(width, height, Buffer.from(data, "base64"));
  }

  /** Places run from 0 to 1 across the canvas and down it. */
  colour([x, y]: Place): Rgb {
    const [column, row] = [x * this.width - 0.5, y * this.height - 0.5];
    const [left, top] = [Math.floor(column), Math.floor(row)];
    const blend = (channel: number) => {
      const at = (dx: number, dy: number) =>
        this.bytes.readUInt8(((top + dy) * this.width + left + dx) * 4 + channel) *
        (1 - Math.abs(column - left - dx)) *
        (1 - Math.abs(row - top - dy));
      return at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1);
    };
    return [blend(0), blend(1), blend(2)];
  }

  /** Linear light, from 0 to 1. */
  brightness(place: Place): number {
    const [red, green] = this.colour(place);
    return ((red / 255) ** 2.2 + (green / 255) ** 2.2) / 2;
  }

  /** The middle of the pixels that match. */
  find(matches: (colour: Rgb, pixel: number) => boolean): Place {
    let [count, x, y] = [0, 0, 0];
    for (let pixel = 0; pixel < this.width * this.height; pixel++) {
      const channel = (index: number) => this.bytes.readUInt8(pixel * 4 + index);
      if (!matches([channel(0), channel(1), channel(2)], pixel)) continue;
      count++;
      x += (pixel % this.width) + 0.5;
      y += Math.floor(pixel / this.width) + 0.5;
    }
    if (count === 0) throw new Error("No pixel in the picture has the colour looked for");
    return [x / count / this.width, y / count / this.height];
  }

  /** The middle of what plainly differs from another picture. */
  findChange(other: Picture): Place {
    return this.find((colour, pixel) =>
      colour.some(
        (value, index) => Math.abs(value - other.bytes.readUInt8(pixel * 4 + index)) > 25,
      ),
    );
  }

  /** How many pixels differ from another picture's by more than `tolerance` in some channel. */
  differences(other: Picture, tolerance = 0): number {
    const pixels = new Set<number>();
    this.bytes.forEach((byte, index) => {
      if (Math.abs(byte - other.bytes.readUInt8(index)) > tolerance) pixels.add(index >> 2);
    });
    return pixels.size;
  }
}

/** A dot of its own colour on each corner, clockwise from the top left. */
const CORNER_DOTS = [
  ["good", [12, 128, 64]],
  ["warning", [214, 82, 0]],
  ["bad", [208, 22, 30]],
  ["info", [20, 95, 219]],
] as const;

export function cornerDots({ width, height }: Grid): Marker[] {
  const corners = [0, width - 1, width * height - 1, width * (height - 1)];
  return CORNER_DOTS.map(([tone], index) => ({ point: corners[index] ?? 0, shape: "dot", tone }));
}

/** From a column and a row, whole or not, to a place in the picture. */
export type Projection = (column: number, row: number) => Place;

/** The one perspective map that takes the grid's corners to the four dots, wherever they are. */
export function locateGrid(picture: Picture, grid: Grid): Projection {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = CORNER_DOTS.map(([, paint]) =>
    picture.find(([r, g, b]) => Math.hypot(r - paint[0], g - paint[1], b - paint[2]) < 42),
  ) as [Place, Place, Place, Place];
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / determinant;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / determinant;
  return (column, row) => {
    const [u, v] = [column / (grid.width - 1), row / (grid.height - 1)];
    const w = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / w,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / w,
    ];
  };
}
