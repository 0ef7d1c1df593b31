import { expect, test } from "vitest";
import { Sheet } from "./sheet";

const grid = { width: 4, height: 3, starPoints: [] };

function rows({ points, cells }: Sheet): string {
  const digits = points.map((point) => point.toString(16)).join("");
  return digits.match(new RegExp(`.{${cells.width}}`, "g"))?.join(" ") ?? "";
}

test("an ordinary grid has one cell a point, and does not slide", () => {
  expect(rows(new Sheet(grid).slidBy({ across: 1, down: 1 }))).toBe("0123 4567 89ab");
});

test("a cylinder repeats its columns, and slides only round itself", () => {
  const sheet = new Sheet({ ...grid, wrapsAcross: true });
  expect(rows(sheet)).toBe("301230 745674 b89ab8");
  expect(rows(sheet.slidBy({ across: -5, down: 1 }))).toBe("012301 456745 89ab89");
});

test("a torus shows a corner four times, the one inside the margins first", () => {
  const sheet = new Sheet({ ...grid, wrapsAcross: true, wrapsDown: true });
  expect(rows(sheet)).toBe("b89ab8 301230 745674 b89ab8 301230");
  expect(sheet.cellsOf(11)).toEqual([22, 0, 4, 18]);
  expect(sheet.slidBy({ across: 1, down: 1 }).cellsOf(11)[0]).toBe(7);
  expect(sheet.cellsOf(12)).toEqual([]);
});
