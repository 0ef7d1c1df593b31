import { expect, type Page, test } from "@playwright/test";
import type { Point } from "../../src/board/view";
import { cube, pointNear } from "../../src/surface3d/fixtures";
import { at } from "../../src/surface3d/vec";
import { touch } from "../support/fingers";
import { openSurface, pictureIn, placeOf, show, stonesOn } from "./support";

const CUBE = cube(5);
const FRONT = pointNear(CUBE, [0, 0, 1]);
const BACK = pointNear(CUBE, [0, 0, -1]);
const BELOW = pointNear(CUBE, [0, -1, 0]);

test.use({ viewport: { width: 260, height: 340 }, hasTouch: true });

const isSeen = (page: Page, point: Point) =>
  page.evaluate((point) => body.view.screenPosition(point) !== null, point);
const reset = (page: Page) => page.evaluate(() => body.view.resetCamera());

test("mouse, fingers and keys turn and zoom the board, and never play", async ({ page }) => {
  await openSurface(page, CUBE);
  const start = await placeOf(page, FRONT);
  await page.evaluate(() => body.drag([130, 170], [100, 145]));
  const dragged = await placeOf(page, FRONT);
  expect([dragged.x < start.x - 10, dragged.y < start.y - 10]).toEqual([true, true]);

  // Over the top and all the way round: there is no pole to stop at.
  await reset(page);
  await page.evaluate(() => body.view.turn(0, Math.PI, 0));
  expect([await isSeen(page, FRONT), await isSeen(page, BACK)]).toEqual([false, true]);
  await page.evaluate(() => body.view.turn(0, Math.PI, 0));
  expect((await placeOf(page, FRONT)).y).toBeCloseTo(start.y);

  const polar = async () => {
    const { x, y } = await placeOf(page, FRONT);
    return { reach: Math.hypot(x - 130, y - 170), angle: Math.atan2(y - 170, x - 130) };
  };
  const fingers = (gap: number, angle: number) =>
    [-gap, gap].map((r) => ({ x: 130 + r * Math.cos(angle), y: 170 + r * Math.sin(angle) }));
  const before = await polar();
  await touch(page, fingers(50, 0), fingers(70, 0.5));
  const after = await polar();
  expect(after.reach / before.reach).toBeCloseTo(1.4, 1);
  expect(after.angle - before.angle).toBeCloseTo(0.5, 1);
  await reset(page);
  await page.evaluate(() => body.view.zoom(1.5));
  expect((await polar()).reach / before.reach).toBeCloseTo(1.5);
  expect(await page.evaluate(() => body.picks)).toEqual([]);

  await reset(page);
  const steps = await page.evaluate(
    (point) => (["left", "right", "up", "down"] as const).map((way) => body.view.step(point, way)),
    FRONT,
  );
  // biome-ignore format: left, right, up, down
  expect(steps.map((point) => CUBE.positions[point ?? -1])).toEqual([[-0.5, 0, 1], [0.5, 0, 1], [0, 0.5, 1], [0, -0.5, 1]]);
  const brink = pointNear(CUBE, [0, -1, 1]);
  expect(await page.evaluate((point) => body.view.step(point, "down"), brink)).toBe(
    pointNear(CUBE, [0, -1, 0.5]),
  );
  const front = await placeOf(page, await page.evaluate(() => body.view.frontPoint() ?? -1));
  expect(Math.hypot(front.x - 130, front.y - 170)).toBeLessThan(25);
});

test("the view turns to a hidden focus, but not to one in sight or under a held button", async ({
  page,
}) => {
  await openSurface(page, CUBE);
  const start = await placeOf(page, FRONT);
  await show(page, { focus: FRONT });
  expect(await placeOf(page, FRONT)).toEqual(start);

  await page.mouse.move(20, 20);
  await page.mouse.down();
  await show(page, { focus: BACK });
  expect(await placeOf(page, FRONT)).toEqual(start);
  await page.mouse.up();
  await expect.poll(() => isSeen(page, BACK)).toBe(true);

  // The same focus again leaves the player's own view alone.
  await reset(page);
  await show(page, { focus: BACK });
  expect(await isSeen(page, BACK)).toBe(false);

  await page.evaluate(() => body.view.zoom(6));
  const corner = pointNear(CUBE, [1, 1, 1]);
  expect(await isSeen(page, corner)).toBe(false);
  await show(page, { focus: corner });
  expect(await isSeen(page, corner)).toBe(true);
});

test("with motion allowed, the turn to a move takes time and then ends", async ({ page }) => {
  await page.setViewportSize({ width: 120, height: 100 });
  await openSurface(page, CUBE, { quality: "low", reducedMotion: false });
  const move = { stones: stonesOn(CUBE, { [BACK]: "white" }), lastMove: BACK, focus: BACK };
  const seen = await page.evaluate(async (move) => {
    body.put(move);
    const atOnce = body.view.screenPosition(move.focus) !== null;
    await body.view.settled();
    return [atOnce, body.view.screenPosition(move.focus) !== null];
  }, move);
  expect(seen).toEqual([false, true]);
});

test("the far side is shown in the corner, and each hidden alarm has a button", async ({
  page,
}) => {
  await openSurface(page, CUBE, { farSide: true });
  const empty = await pictureIn(page);
  const chain = [BACK, at(at(CUBE.neighbours, BACK), 0)];
  const stones = stonesOn(CUBE, { [FRONT]: "black", [BELOW]: "black" });
  for (const point of chain) stones[point] = "white";
  await show(page, { stones: stones.map((stone) => (stone === "white" ? stone : null)) });
  const [x, y] = (await pictureIn(page)).findChange(empty);
  const farSide = page.getByRole("button", { name: "Turn the board round" });
  const box = await farSide.boundingBox();
  if (!box) throw new Error("The far side has no frame");
  expect(
    Math.hypot(x * 260 - box.x - box.width / 2, y * 340 - box.y - box.height / 2),
  ).toBeLessThan(box.width / 2);

  await show(page, { stones, alarms: [[FRONT], chain, [BELOW]] });
  const badges = page.getByRole("button", { name: "in atari" });
  await expect(badges).toHaveText(["2", "1"]);
  await page.getByRole("button", { name: "2 white stones" }).click();
  expect(await isSeen(page, BACK)).toBe(true);
  await expect(page.getByRole("button", { name: "white stones" })).toHaveCount(0);

  await farSide.press("Enter");
  expect([await isSeen(page, FRONT), await isSeen(page, BACK)]).toEqual([true, false]);
  await show(page, {}, { farSide: false });
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("a game opens with its last move in sight", async ({ page }) => {
  await openSurface(page, CUBE);
  const move = { stones: stonesOn(CUBE, { [BACK]: "white" }), lastMove: BACK };
  const place = await page.evaluate((move) => {
    body.surface = { ...body.surface };
    body.put(move);
    return body.view.screenPosition(move.lastMove);
  }, move);
  expect(place).not.toBeNull();
});
