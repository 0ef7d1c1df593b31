import { expect, test } from "vitest";
import {
  type Corners,
  fromSquare,
  gridBetween,
  inOrder,
  inverse,
  project,
  turned,
} from "./geometry";

const SEATED: Corners = [
  [210, 100],
  [590, 120],
  [760, 520],
  [40, 480],
];

test("a grid meets its corners, and its far rows lie closer together", () => {
  const spots = gridBetween(SEATED, 3);
  const rounded = [0, 2, 8, 6].map((point) => spots[point]?.map(Math.round));
  expect(rounded).toEqual(SEATED);
  expect(spots[3]?.[1]).toBeLessThan((100 + 480) / 2);
  const [u, v] = project(inverse(fromSquare(SEATED)), spots[5] ?? [0, 0]);
  expect([u, v]).toEqual([expect.closeTo(1), expect.closeTo(0.5)]);
});

test("corners dragged past each other never mirror the board", () => {
  const [a, b, c, d] = SEATED;
  expect(inOrder([d, c, b, a])).toEqual(SEATED);
  expect(inOrder([c, a, b, d])).toEqual(SEATED);
  expect(inOrder([a, b, [300, 200], d])).toBeNull();
  expect(inOrder([a, a, c, d])).toBeNull();
});

test("a board turns clockwise", () => {
  expect(turned([..."abcd"], 2, 1).join("")).toBe("cadb");
  expect(turned([..."abcd"], 2, 3).join("")).toBe("bdac");
});
