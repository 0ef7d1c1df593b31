import { expect, test } from "vitest";
import { pointName, pointNamed } from "./grid";

test("names skip I, go on with AA, and lead back to their points", () => {
  expect(pointName({ width: 19, height: 19 }, 72)).toBe("Q16");
  const wide = { width: 52, height: 3 };
  expect([8, 24, 25, 51].map((point) => pointName(wide, point))).toEqual([
    "J3",
    "Z3",
    "AA3",
    "BB3",
  ]);
  for (let point = 0; point < 156; point++) {
    expect(pointNamed(wide, pointName(wide, point).toLowerCase())).toBe(point);
  }
});

test.each(["", "A", "5", "I5", "K1", "A10", "A0", "A01", "A1B"])("9x9 has no point %j", (name) => {
  expect(pointNamed({ width: 9, height: 9 }, name)).toBeNull();
});
