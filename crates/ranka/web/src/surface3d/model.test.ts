import { expect, test } from "vitest";
import type { Surface } from "../board/view";
import {
  band,
  boxWithInnerFin,
  cube,
  knot,
  oddments,
  pointNear,
  sheet,
  sphere,
  surfaceOf,
  torus,
} from "./fixtures";
import { formOf, RADIUS } from "./form";
import { type Model, modelOf } from "./model";
import { Pieces } from "./pieces";
import { type Flat, triangulate, turning } from "./polygon";
import { restAt } from "./seats";
import { Sight } from "./sight";
import {
  at,
  directions,
  distance,
  dot,
  length,
  mean,
  minus,
  plus,
  scaled,
  unit,
  type Vec,
} from "./vec";

const creases = (surface: Surface) => formOf(surface).edges.filter(({ smooth }) => !smooth).length;
const from = (model: Model, direction: Vec) => new Sight(model, [], scaled(unit(direction), 55));

test("a cube has its twelve creases, and coarse round boards have none", () => {
  expect([2, 3, 5].map((points) => creases(cube(points)))).toEqual([12, 24, 48]);
  expect([sphere(3), sphere(6), torus(7), torus(19)].map(creases)).toEqual([0, 0, 0, 0]);
  const half = RADIUS / Math.sqrt(3);
  for (const { position } of modelOf(cube(4)).carving.vertices) {
    expect(Math.max(...position.map(Math.abs))).toBeCloseTo(half, 6);
  }
});

test("a sphere of 26 points is carved round, with no gap between its faces", () => {
  const { carving, caster } = modelOf(sphere(3));
  const errors = carving.vertices.map(({ position }) => Math.abs(length(position) / RADIUS - 1));
  // Flat faces would be 14% out.
  expect(Math.max(...errors)).toBeLessThan(0.02);
  const ways = [...directions(500), ...carving.vertices.map(({ position }) => unit(position))];
  expect(ways.filter((way) => !caster.isBlocked([0, 0, 0], way))).toEqual([]);
});

test("a point inside the wood is picked where it shows through, and from the near side only", () => {
  const model = modelOf(boxWithInnerFin());
  const inner = pointNear(model.surface, [-0.2, 0.2, 0.3]);
  const picked = (direction: Vec) => {
    const sight = from(model, direction);
    return sight.pick(unit(minus(at(model.seats, inner).position, sight.eye)));
  };
  expect(picked([0, 0, 1])).toBe(inner);
  expect(picked([0, 0, -1])).not.toBe(inner);
});

test("a concave outline is covered exactly, and one that crosses itself still ends", () => {
  const comb = Array.from({ length: 200 }, (_, i): Flat => [199 - i, i % 4 < 2 ? 9 : 1]);
  const outline: Flat[] = [[0, 0], [100, 0], [199, 0], ...comb];
  const areas = triangulate(outline).map(([a, b, c]) =>
    turning(at(outline, a), at(outline, b), at(outline, c)),
  );
  const whole = outline.reduce(
    (sum, p, i) => sum + turning([0, 0], p, outline[i + 1] ?? [0, 0]),
    0,
  );
  expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
  expect(areas.reduce((a, b) => a + b)).toBeCloseTo(whole);
  // biome-ignore format: a bow tie
  expect(triangulate([[0, 0], [1, 1], [1, 0], [0, 1]])).toHaveLength(2);
});

test("ink lies along a polygon's sides, and never along a cut across it", () => {
  // biome-ignore format: a U
  const outline: Vec[] = [[0, 0, 0], [3, 0, 0], [3, 3, 0], [2, 3, 0], [2, 1, 0], [1, 1, 0], [1, 3, 0], [0, 3, 0]];
  const { carving, seats } = modelOf(surfaceOf([outline]));
  const sides = seats.map(({ position }, i) => mean([position, at(seats, (i + 1) % 8).position]));
  let inked = 0;
  for (let corner = 0; corner < 3 * carving.faces.length; corner++) {
    const next = corner % 3 === 2 ? corner - 2 : corner + 1;
    const vertex = (index: number) => at(carving.vertices, at(carving.indexes, index));
    const [a, b] = [vertex(corner), vertex(next)];
    const halfway = (of: "across" | "along", slot: number) =>
      Math.abs(at(a[of], slot) + at(b[of], slot)) / 2;
    const isInked = [0, 1, 2, 3].some(
      (s) => halfway("across", s) < 0.05 && halfway("along", s) <= 1,
    );
    const middle = mean([a.position, b.position]);
    expect(isInked).toBe(sides.some((side) => distance(side, middle) < 1e-6));
    if (isInked) inked++;
  }
  expect(inked).toBe(8);
});

test.each([
  ["cube", cube(5)],
  ["torus", torus(12, 9)],
  ["band", band()],
  ["oddments", oddments()],
  ["uneven sheet", surfaceOf(sheet(8, 8, (u, v) => [u ** 3, v ** 2, Math.abs(u - 0.5)]))],
])("no two stones overlap on the %s", (_, surface) => {
  const rests = modelOf(surface).seats.map((seat) => restAt(seat, [9, 20, 50]));
  const overlapping = rests.filter((a) =>
    rests.some((b) => a !== b && distance(a.centre, b.centre) < a.radius + b.radius),
  );
  expect(overlapping).toEqual([]);
});

test("stones sit outside a solid however its faces are wound, and nearly touch", () => {
  const spacing = (2 * RADIUS) / Math.sqrt(3) / 4;
  for (const { sides, normal, position, radius } of modelOf(cube(5)).seats) {
    expect(sides).toBe("one");
    expect(dot(normal, unit(position))).toBeGreaterThan(0.7);
    expect(radius / spacing).toBeGreaterThan(0.45);
  }
});

test("on a band a stone is on the side that is looked at", () => {
  for (const seat of modelOf(band()).seats) {
    for (const side of [-1, 1]) {
      const { centre } = restAt(seat, plus(seat.position, seat.normal, 50 * side));
      expect(side * dot(minus(centre, seat.position), seat.normal)).toBeGreaterThan(
        0.3 * seat.radius,
      );
    }
  }
});

test("every point of a knot has a vantage, even where its normal meets wood", () => {
  const model = modelOf(knot());
  const sight = from(model, [0, 0, 1]);
  const awkward = [...model.seats.keys()].filter(
    (point) => !from(model, at(model.seats, point).normal).sees(point),
  );
  expect(awkward.length).toBeGreaterThan(50);
  const unseen = awkward.filter((point) => !sight.movedTo(sight.vantageOn(point)).sees(point));
  expect(unseen).toEqual([]);
});

test("a point with no face is picked from beside it", () => {
  const surface = oddments();
  const sight = from(modelOf(surface), [0, 0, 1]);
  const point = pointNear(surface, [4, 2, 0]);
  const { position, radius } = at(sight.model.seats, point);
  const aimedAt = (off: number) => unit(minus(plus(position, [off * radius, 0, 0]), sight.eye));
  expect([0, 0.8, 2].map((off) => sight.pick(aimedAt(off)))).toEqual([point, point, null]);
});

test("flat, folded, tiny and far-off boards give finite numbers", () => {
  const square = {
    faces: [[0, 1, 2, 3]],
    neighbours: [
      [1, 3],
      [0, 2],
      [1, 3],
      [0, 2],
    ],
  };
  const placed = (place: (i: number) => Vec) => ({ ...square, positions: [0, 1, 2, 3].map(place) });
  for (const surface of [
    placed(() => [1, 1, 1]),
    placed((i) => [i, 0, 0]),
    placed((i) => [i % 2, i >> 1, 0]),
    { ...placed((i) => [i, i * i, 0]), faces: [] },
    {
      ...placed((i) => [i, i * i, 0]),
      faces: [
        [0, 1, 2, 3],
        [3, 2, 1, 0],
      ],
    },
    { ...cube(2), positions: cube(2).positions.map((p) => scaled(p, 1e-30)) },
    { ...cube(2), positions: cube(2).positions.map((p) => plus([3e38, 0, 0], p, 1e33)) },
  ]) {
    const { carving, seats, reach } = modelOf(surface);
    const numbers = [...carving.vertices, ...seats].flatMap((thing) => Object.values(thing).flat());
    expect(numbers.filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual(
      [],
    );
    expect(reach).toBeLessThan(1.5 * RADIUS);
  }
});

test("a stone comes down, and then its capture lifts and fades", () => {
  const pieces = new Pieces();
  const state = { stones: ["black", null] as const };
  pieces.begin({ point: 0, captured: [1], captor: "black" }, 1000);
  const [falling, waiting] = pieces.at(900, state);
  expect([falling?.height, waiting?.height]).toEqual([1.5, 0]);
  const [landed, leaving] = pieces.at(1600, state);
  expect(landed?.height).toBe(0);
  expect(leaving?.height).toBeGreaterThan(1);
  expect(leaving?.opacity).toBeLessThan(0.5);
  expect(pieces.at(3000, state)).toHaveLength(1);
  expect(pieces.moving).toBe(false);
});
