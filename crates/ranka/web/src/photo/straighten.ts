/** A photo redrawn as if from straight above, so that the far points are as large as the near. */
import { type Corners, fromSquare, inverse, project, type Spot } from "../picture/geometry";

/** Cells kept outside the outer lines: room for an edge stone, and to see that no line was missed. */
export const MARGIN = 0.9;

/** The side of the straightened picture, in cells. */
export const spanOf = (size: number) => size - 1 + 2 * MARGIN;

/** Where spots of the photo lie in the straightened picture, in cells from its top left. */
export function straightened(spots: readonly Spot[], corners: Corners, size: number): Spot[] {
  const toSquare = inverse(fromSquare(corners));
  return spots.map((spot) => {
    const [u, v] = project(toSquare, spot);
    return [MARGIN + u * (size - 1), MARGIN + v * (size - 1)];
  });
}

type Pixels = Pick<ImageData, "data" | "width" | "height">;

/** Fills `into`, which is square and blank. What the photo does not show stays clear. */
export function straighten(photo: Pixels, corners: Corners, size: number, into: Pixels): void {
  const [a, b, c, d, e, f, g, h, i] = fromSquare(corners);
  const { data, width, height } = photo;
  const side = into.width;
  const onSquare = (pixel: number) => (((pixel + 0.5) / side) * spanOf(size) - MARGIN) / (size - 1);
  const mix = (at: number, share: number) =>
    (data[at] ?? 0) * (1 - share) + (data[at + 4] ?? 0) * share;
  for (let row = 0; row < side; row++) {
    const v = onSquare(row);
    for (let column = 0; column < side; column++) {
      const u = onSquare(column);
      const depth = g * u + h * v + i;
      const x = (a * u + b * v + c) / depth - 0.5;
      const y = (d * u + e * v + f) / depth - 0.5;
      if (!(depth > 0 && x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) continue;
      const [left, top] = [Math.floor(x), Math.floor(y)];
      const [from, to] = [(top * width + left) * 4, (row * side + column) * 4];
      for (let channel = 0; channel < 3; channel++) {
        const upper = mix(from + channel, x - left);
        const lower = mix(from + channel + width * 4, x - left);
        into.data[to + channel] = upper + (lower - upper) * (y - top);
      }
      into.data[to + 3] = 255;
    }
  }
}
