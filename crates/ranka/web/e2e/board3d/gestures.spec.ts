import { expect, type Page, test } from "@playwright/test";
import type { ScreenPosition } from "../../src/board/view";
import { touch } from "../support/fingers";
import { gridOf, openBoard, position } from "./support";

const EMPTY = position(gridOf(9));

test.use({ viewport: { width: 320, height: 400 }, hasTouch: true });

async function placeOf(page: Page, point: number): Promise<ScreenPosition> {
  const place = await page.evaluate((point) => board.view.screenPosition(point), point);
  if (!place) throw new Error(`Point ${point} is out of sight`);
  return place;
}

test("a mouse hovers, clicks, orbits without playing, and zooms on the spot", async ({ page }) => {
  await openBoard(page, EMPTY);
  const start = await placeOf(page, 30);
  await page.mouse.click(start.x, start.y);
  expect(await page.evaluate(() => board.hovers)).toEqual([30]);

  // There and back again is still a drag.
  await page.mouse.down();
  await page.mouse.move(start.x + 60, start.y);
  expect((await placeOf(page, 30)).x).not.toBeCloseTo(start.x, 0);
  await page.mouse.move(start.x, start.y);
  await page.mouse.up();
  await page.mouse.click(start.x, start.y, { button: "right" });
  expect(await page.evaluate(() => board.picks)).toEqual([[30, "mouse"]]);

  const cell = (await placeOf(page, 31)).x - start.x;
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await placeOf(page, 31)).x - start.x).toBeGreaterThan(1.5 * cell);
  expect(Math.abs((await placeOf(page, 30)).x - start.x)).toBeLessThan(2);
});

test("a finger taps, drags the ghost, orbits and pinches", async ({ page }) => {
  await openBoard(page, { ...EMPTY, ghost: { point: 40, colour: "black", legal: true } });
  const [ghost, beside, away] = [
    await placeOf(page, 40),
    await placeOf(page, 42),
    await placeOf(page, 20),
  ];
  await touch(page, [away]);
  await touch(page, [ghost], [beside]);
  expect(await page.evaluate(() => board.drags)).toEqual([42]);
  expect(await placeOf(page, 20)).toEqual(away);

  const fingers = (gap: number) => [-gap, gap].map((x) => ({ x: ghost.x + x, y: ghost.y }));
  await touch(page, fingers(40), fingers(60));
  const stretch = ((await placeOf(page, 42)).x - ghost.x) / (beside.x - ghost.x);
  expect(stretch).toBeCloseTo(1.5, 1);

  await page.evaluate(() => board.view.resetCamera());
  await touch(page, [away], [{ x: away.x + 70, y: away.y }]);
  expect((await placeOf(page, 20)).x).not.toBeCloseTo(away.x, 0);
  expect(await page.evaluate(() => board.picks)).toEqual([[20, "touch"]]);
  expect(await page.evaluate(() => board.hovers)).toEqual([]);
});
