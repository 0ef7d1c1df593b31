import { expect, test } from "vitest";
import type { Scan } from "../api/generated";
import { type Corners, gridBetween } from "../picture/geometry";
import { rowsOf } from "../picture/rows";
import { positionOf, undone, type Work, withStone } from "./position";
import { straighten } from "./straighten";

const square = (from: number, to: number): Corners => [
  [from, from],
  [to, from],
  [to, to],
  [from, to],
];

function scanOf(text: string, corners: Corners, doubtful: number[] = []): Scan {
  const rows = text.split(" ");
  const points = gridBetween(corners, rows.length).map((at) => ({ at, centre: at, radius: 5 }));
  return { width: 99, height: 99, size: rows.length, rows, corners, points, doubtful, hidden: [] };
}

const scan = scanOf("X.. ... ..O", square(10, 30), [1, 8]);
const READ: Work = { scan, starPoints: [], turns: 0, corrections: [] };

function shown(work: Work): string {
  const { stones, size } = positionOf(work);
  return rowsOf(stones, size).join(" ");
}

test("a correction settles a doubt, and undoing it brings the doubt back", () => {
  const corrected = withStone(READ, 1, "white");
  expect([shown(corrected), positionOf(corrected).doubtful]).toEqual(["XO. ... ..O", [8]]);
  expect(undone(corrected)).toEqual(READ);
});

test("corrections and doubts turn with the board", () => {
  const rotated = { ...withStone(READ, 1, "white"), turns: 1 };
  expect([shown(rotated), positionOf(rotated).doubtful]).toEqual(["..X ..O O..", [6]]);
  expect(shown({ ...withStone(rotated, 0, "black"), turns: 0 })).toBe("XO. ... X.O");
});

test("a correction keeps its place in the photo when the grid changes", () => {
  const corrected = withStone(withStone(READ, 4, "black"), 0, "white");
  const wider = { ...corrected, scan: scanOf(".... .... .... ....", square(1, 31)) };
  expect(shown(wider)).toBe(".... .O.. ..X. ....");
  const narrower = { ...corrected, scan: scanOf(".. ..", square(20, 30)) };
  expect(shown(narrower)).toBe("X. ..");
  expect(shown(undone(narrower))).toBe(".. ..");
});

test("straightening puts the first corner top left, and leaves clear what was not photographed", () => {
  const pixels = (side: number) => ({
    width: side,
    height: side,
    data: new Uint8ClampedArray(side * side * 4),
  });
  const [photo, into] = [pixels(40), pixels(38)];
  for (let pixel = 0; pixel < 1600; pixel++) photo.data[pixel * 4] = pixel % 40;
  const [a, b, c, d] = square(4.5, 24.5);
  straighten(photo, [b, c, d, a], 3, into);
  const redAndAlpha = (x: number, y: number) => [0, 3].map((i) => into.data[(y * 38 + x) * 4 + i]);
  expect(redAndAlpha(9, 9)).toEqual([24, 255]);
  expect(redAndAlpha(9, 29)).toEqual([4, 255]);
  expect(redAndAlpha(0, 9)).toEqual([0, 0]);
});
