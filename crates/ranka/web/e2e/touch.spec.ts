import type { Page } from "@playwright/test";
import type { ScreenPosition } from "../src/board/view";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

/** Real fingers, each moving in a straight line from one place to another. */
async function swipe(page: Page, ...fingers: [from: ScreenPosition, to: ScreenPosition][]) {
  const browser = await page.context().newCDPSession(page);
  for (const part of [0, 0.5, 1]) {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
    }));
    const type = part === 0 ? "touchStart" : "touchMove";
    await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await browser.detach();
}

for (const board of ["flat", "3d"] as const) {
  test.describe(`on the ${board} board`, () => {
    test.use({ settings: { board } });

    test("a tap shows the ghost, a drag moves it, and only confirming plays", async ({ table }) => {
      const { page, status } = table;
      await table.sitAt({ board: "5" });
      await table.expectView(board);
      await table.tap("B2");
      await expect(table.button("Play B2")).toBeInViewport({ ratio: 1 });
      expect((await table.shown()).ghost?.point).toBe(await table.pointOf("B2"));
      await swipe(page, [await table.placeOf("B2"), await table.placeOf("D3")]);
      await expect(table.button("Play D3")).toBeVisible();
      expect((await table.stored()).moves).toEqual([]);
      await table.button("Play D3").tap();
      await expect(status).toContainText("played D3");

      await table.tap("A1");
      await table.tap("C4");
      await table.tap("C4");
      await expect(status).toContainText("played C4");

      // Turning or sliding the board, with or without a ghost on it, drops no stone.
      await table.tap("E1");
      await swipe(page, [await table.placeOf("A4"), await table.placeOf("C4")]);
      await expect(table.button("Play E1")).toBeVisible();
      await table.button("Cancel").tap();
      await swipe(page, [await table.placeOf("B3"), await table.placeOf("C2")]);
      await table.press("Pass");
      await expect(status).toContainText("Black passed");
      expect((await table.stored()).moves).toEqual(["D3", "C4", "pass"]);
      expect((await table.shown()).ghost).toBeNull();
    });
  });
}

test("a pinch zooms, a finger then slides the board, and neither plays", async ({ table }) => {
  const { page } = table;
  await table.sitAt({ board: "19" });
  const cell = async () => (await table.placeOf("L10")).x - (await table.placeOf("K10")).x;
  const small = await cell();
  const { x, y } = await table.placeOf("K10");
  const finger = (side: number): [ScreenPosition, ScreenPosition] => [
    { x: x + 30 * side, y },
    { x: x + 90 * side, y },
  ];
  await swipe(page, finger(-1), finger(1));
  await expect.poll(cell).toBeCloseTo(3 * small, -0.5);
  expect(await page.evaluate(() => visualViewport?.scale)).toBe(1);

  const from = await table.placeOf("K10");
  await swipe(page, [from, { x: from.x + 40, y: from.y - 30 }]);
  await expect.poll(async () => (await table.placeOf("K10")).x).toBeCloseTo(from.x + 40, -0.5);
  expect((await table.shown()).ghost).toBeNull();

  await table.tap("K10");
  await table.press("Play K10");
  await expect(table.status).toContainText("played K10");
  // A move out of sight brings the view to it.
  await page.keyboard.type("a1\n");
  await expect(table.status).toContainText("played A1");
  await table.placeOf("A1");
  await table.press("Reset the view");
  expect(await cell()).toBe(small);
  expect((await table.stored()).moves).toEqual(["K10", "A1"]);
});

test("an illegal tap says why at once, and one tap marks a dead stone", async ({ table }) => {
  const { page, status } = table;
  await table.sitAt({ board: "5" });
  await table.play("A2 E5 B1");
  await table.tap("A1");
  await expect(page.getByRole("alert")).toContainText("no liberties");
  await expect(table.button("Play A1")).toBeHidden();

  await table.press("Pass");
  await expect(status).toContainText("White passed");
  await table.press("Pass");
  await expect(status).toContainText("Counting");
  const isDead = async () => (await table.shown()).dead?.includes(4);
  const proposed = await isDead();
  await table.tap("E5");
  await expect.poll(isDead).toBe(!proposed);
});
