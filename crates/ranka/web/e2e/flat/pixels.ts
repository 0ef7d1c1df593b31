/** Shows states on the page's own flat board, and reads back what it drew. */
import type { BoardElement } from "../../src/board/Board";
import type { BoardState, Colour, Point, ScreenPosition } from "../../src/board/view";
import type { Table } from "../support/table";

export type Pixel = readonly [red: number, green: number, blue: number];

export const brightness = ([red, green, blue]: Pixel) => (red + green + blue) / 3;

export function position(width: number, height: number, stones: Record<Point, Colour> = {}) {
  const all = Array.from({ length: width * height }, (_, point) => stones[point] ?? null);
  return { grid: { width, height, starPoints: [] }, stones: all } satisfies BoardState;
}

export class Picture {
  readonly cell: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Uint8Array,
    /** Where the view says that each point is, in the canvas's pixels. */
    private readonly centres: readonly ScreenPosition[],
  ) {
    this.cell = Math.round(this.centre(1).x - this.centre(0).x);
  }

  centre(point: Point): ScreenPosition {
    const centre = this.centres[point];
    if (!centre) throw new Error(`Point ${point} is not in sight`);
    return centre;
  }

  pixel(x: number, y: number): Pixel {
    const at = 4 * (Math.floor(y) * this.width + Math.floor(x));
    const [red = 0, green = 0, blue = 0] = this.data.subarray(at, at + 3);
    return [red, green, blue];
  }

  /** The pixel some cells away from a point. */
  near(point: Point, across = 0, down = 0): Pixel {
    const { x, y } = this.centre(point);
    return this.pixel(x + across * this.cell, y + down * this.cell);
  }

  /** Every pixel of a point's cell. */
  around(point: Point): Pixel[] {
    const { cell } = this;
    const offset = (pixels: number) => (pixels + 0.5) / cell - 0.5;
    return Array.from({ length: cell * cell }, (_, index) =>
      this.near(point, offset(index % cell), offset(Math.floor(index / cell))),
    );
  }
}

/** With a state, that is shown first; the screen puts back its own when it next changes. */
export async function pictureOf(table: Table, state?: BoardState): Promise<Picture> {
  await table.shown();
  const drawn = await table.board.evaluate(async (board: BoardElement, state) => {
    if (state) board.view?.setState(state);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const canvas = board.querySelector("canvas");
    const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    if (!canvas || !image) throw new Error("The flat board is not on show");
    const { left, top } = canvas.getBoundingClientRect();
    const centres = ((state ?? board.state)?.stones ?? []).flatMap((_, point) => {
      const at = board.view?.screenPosition(point);
      return at ? { x: (at.x - left) * devicePixelRatio, y: (at.y - top) * devicePixelRatio } : [];
    });
    // Text crosses to the test far faster than an array does.
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([image.data]));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    const base64 = String(reader.result).split(",")[1] ?? "";
    return { width: image.width, height: image.height, centres, base64 };
  }, state);
  return new Picture(drawn.width, drawn.height, Buffer.from(drawn.base64, "base64"), drawn.centres);
}
