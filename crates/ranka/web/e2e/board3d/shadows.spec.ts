/** Looks straight down on a 7x7 board, and divides its light by that of the same board empty. */
import { expect, type Page, test } from "@playwright/test";
import type { Colour } from "../../src/board/view";
import { daylightAt } from "../../src/board3d/daylight";
import { ROW_SPACING, STONE_HALF_HEIGHT, STONE_RADIUS } from "../../src/board3d/layout";
import { cornerDots, locateGrid, Picture, type Place, type Projection } from "./picture";
import { gridOf, openBoard, position, show } from "./support";

const GRID = gridOf(7);
const MIDDLE = 24;
/** The first and last put the sun ten degrees up. */
const HOURS = [6.08, 7, 8.5, 10.5, 13, 15, 16.5, 17.92];

let page: Page;
let project: Projection;

test.beforeAll(async ({ browser }) => {
  page = await browser.newPage({ viewport: { width: 400, height: 420 } });
  await openBoard(page, { ...position(GRID), markers: cornerDots(GRID) }, { quality: "low" });
  await page.evaluate(() => board.drag([0, 0], [0, 200]));
  project = locateGrid(await Picture.of(page), GRID);
});

test.afterAll(() => page.close());

async function photograph(sunTime: number, stones: Record<number, Colour> = {}) {
  await show(page, position(GRID, stones), { sunTime });
  return Picture.of(page);
}

/** Measures from the middle point: so far away from the sun, and so far to the side. */
function sunAxes(hour: number) {
  const { x, y, z } = daylightAt(hour).direction;
  const level = Math.hypot(x, z);
  const place = (along: number, aside: number): Place =>
    project(3 - (x * along + z * aside) / level, 3 - (z * along - x * aside) / level / ROW_SPACING);
  return { place, run: level / y };
}

/** The farthest that the shadow of a lens falls: its caps are arcs of ellipses, 4/3 its height. */
function shadowTip(run: number): number {
  const tall = STONE_HALF_HEIGHT / 0.75;
  const wide = STONE_RADIUS / Math.sqrt(1 - 0.25 ** 2);
  return (STONE_HALF_HEIGHT - 0.25 * tall) * run + Math.hypot(wide, tall * run);
}

/** Walking inwards from open wood, where the light first falls to `level`. */
function crossing(light: (distance: number) => number, from: number, level: number): number {
  for (let distance = from; distance > 0; distance -= 0.005) {
    if (light(distance) < level) return distance;
  }
  throw new Error(`The light never falls to ${level}`);
}

async function shadowOfOneStone(hour: number) {
  const open = await photograph(hour);
  const shaded = await photograph(hour, { [MIDDLE]: "black" });
  const { place, run } = sunAxes(hour);
  const light = (along: number, aside: number) =>
    shaded.brightness(place(along, aside)) / open.brightness(place(along, aside));
  const tip = shadowTip(run);
  const umbra = light((STONE_RADIUS + tip) / 2, 0);
  return { open, light, tip, run, umbra, level: (share: number) => umbra + share * (1 - umbra) };
}

for (const hour of HOURS) {
  test(`at ${hour} o'clock the shadow is where geometry puts it, on even wood`, async () => {
    const { open, light, tip, run, umbra, level } = await shadowOfOneStone(hour);
    expect(umbra).toBeLessThan(0.5);
    const end = crossing((along) => light(along, 0), tip + 0.5, level(0.5));
    expect(Math.abs(end - tip)).toBeLessThan(0.1);

    const across = Math.max(STONE_HALF_HEIGHT * run, 0.8 * tip);
    const [left, right] = [-1, 1].map((side) =>
      crossing((aside) => light(across, side * aside), 1, level(0.5)),
    ) as [number, number];
    expect(Math.abs(left - right) / 2).toBeLessThan(0.1);

    // No gap: it is dark all the way from the stone's rim.
    for (let along = STONE_RADIUS; along < tip * 0.75; along += 0.02) {
      expect(light(along, 0)).toBeLessThan(level(0.3));
    }

    // No acne: along the grain, no speck of open wood differs from its neighbour.
    for (const column of [1.5, 3.5, 4.5]) {
      const strip = [1, 2, 3, 4].flatMap((row) =>
        [0.2, 0.35, 0.5, 0.65, 0.8].map((part) => open.brightness(project(column, row + part))),
      );
      expect(Math.min(...strip) / Math.max(...strip)).toBeGreaterThan(0.85);
    }
  });
}

test("the penumbra is wider far from the contact", async () => {
  const { light, tip, level } = await shadowOfOneStone(6.4);
  const width = (along: number) => {
    const edge = (share: number) => crossing((aside) => light(along, aside), 1, level(share));
    return edge(0.8) - edge(0.2);
  };
  expect(width(0.8 * tip)).toBeGreaterThan(1.4 * width(0.33 * tip));
});

test("a stone shades its neighbour, and is not shaded by it", async () => {
  // The sun is low on the left, a little towards the player.
  const hour = 6.08;
  const alone = await photograph(hour, { [MIDDLE]: "white" });
  const sunward = await photograph(hour, { [MIDDLE]: "white", [MIDDLE - 1]: "black" });
  const leeward = await photograph(hour, { [MIDDLE]: "white", [MIDDLE + 1]: "black" });
  const kept = (picture: Picture, across: number, down: number) =>
    picture.brightness(project(3 + across, 3 + down)) /
    alone.brightness(project(3 + across, 3 + down));
  expect(kept(sunward, -0.41, -0.15)).toBeLessThan(0.8);
  for (const offset of [-0.38, -0.25, -0.12, 0, 0.12]) {
    for (const down of [-0.15, 0, 0.15]) expect(kept(leeward, offset, down)).toBeGreaterThan(0.97);
  }
});

test("a shadow glides as a low sun creeps", async () => {
  // The view puts off a tiny step of the sun, which the first hour is from the last test's.
  await show(page, position(GRID), { sunTime: 12 });
  const ends: number[] = [];
  for (const hour of [6.1, 6.15, 6.2, 6.25]) {
    const { light, tip, level } = await shadowOfOneStone(hour);
    ends.push(crossing((along) => light(along, 0), tip + 0.5, level(0.5)) - tip);
  }
  expect(Math.max(...ends) - Math.min(...ends)).toBeLessThan(0.04);
});

test("light bounces between the stones and the wood", async () => {
  const { place } = sunAxes(12);
  const open = await photograph(12);
  const black = await photograph(12, { [MIDDLE]: "black" });
  const white = await photograph(12, { [MIDDLE]: "white" });
  const sunnySide = place(-0.58, 0);
  expect(black.brightness(sunnySide)).toBeLessThan(0.93 * open.brightness(sunnySide));
  expect(white.brightness(sunnySide)).toBeGreaterThan(1.05 * black.brightness(sunnySide));
});

test("a white stone's underside takes the warmth of the wood", async () => {
  await page.evaluate(() => board.drag([0, 0], [0, -300]));
  const picture = await photograph(12, { [MIDDLE]: "white" });
  const [foot, next] = await page.evaluate((point) => {
    const places = [point, point + 1].map((each) => board.view.screenPosition(each));
    board.drag([0, 0], [0, 300]);
    return places;
  }, MIDDLE);
  if (!foot || !next) throw new Error("The middle of the board is out of sight");
  const warmthAt = (height: number) => {
    const y = foot.y - height * (next.x - foot.x);
    const [red, , blue] = picture.colour([foot.x / picture.width, y / picture.height]);
    return red / blue;
  };
  expect(warmthAt(0.08)).toBeGreaterThan(1.2 * warmthAt(0.33));
});

test("the board can be read through dusk and at night", async () => {
  for (const hour of [18.6, 0]) {
    const picture = await photograph(hour, { 8: "white", 12: "black" });
    const wood = picture.brightness(project(3.5, 1.5));
    expect(wood).toBeGreaterThan(0.2);
    expect(picture.brightness(project(5, 1))).toBeLessThan(wood / 4);
    expect(picture.colour(project(1, 1))[2]).toBeGreaterThan(160);
  }
});
