import { expect, test } from "vitest";
import { gameAfter, onModel } from "../testing/games";
import { formsOf, placeName, pointTyped } from "./forms";

const flat = gameAfter([]).board;
const model = onModel(gameAfter([])).board;

test("a surface has a grid only when it unrolls, and even then its points are numbered", () => {
  expect(formsOf(model).grid).toBeUndefined();
  const unrolled = { width: 3, height: 3, wrapsAcross: true, wrapsDown: false };
  const forms = formsOf({ ...model, surface: model.surface && { ...model.surface, unrolled } });
  expect(forms.grid).toMatchObject(unrolled);
  expect([placeName(forms, 4), placeName(formsOf(flat), 4)]).toEqual(["point 4", "B2"]);
});

test.each([
  ["0", 0],
  ["8", 8],
  ["9", null],
  ["", null],
  ["B2", null],
  ["1E0", null],
])("%j typed on a surface of nine points is %j", (text, point) => {
  expect(pointTyped(formsOf(model), text)).toBe(point);
});
