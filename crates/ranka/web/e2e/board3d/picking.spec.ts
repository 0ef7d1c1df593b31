import { expect, type Page, test } from "@playwright/test";
import type { Grid } from "../../src/board/view";
import { cornerDots, locateGrid, Picture } from "./picture";
import { gridOf, openBoard, position, show } from "./support";

/** Mouse drags from the home view: all the way round, from overhead down to about 30 degrees. */
const VIEWS = Array.from({ length: 12 }, (_, index) => [index * 89, [0, 100, -50, -80][index % 4]]);

function dotted(grid: Grid) {
  return { ...position(grid), markers: cornerDots(grid) };
}

/** Clicks where the picture itself shows each point to be, and a third of a cell to either side. */
async function expectEveryPointPicked(page: Page, grid: Grid) {
  const project = locateGrid(await Picture.of(page), grid);
  const points = [...position(grid).stones.keys()];
  const places = [-0.3, 0, 0.3].flatMap((off) =>
    points.map((point) =>
      project((point % grid.width) + off, Math.floor(point / grid.width) - off),
    ),
  );
  const { picked, reported } = await page.evaluate(
    ({ places, points }) => {
      const { left, top, width, height } = board.canvas.getBoundingClientRect();
      for (const [x, y] of places) board.drag([left + x * width, top + y * height]);
      for (const point of points) {
        const place = board.view.screenPosition(point);
        if (place) board.drag([place.x, place.y]);
      }
      const picks = board.picks.splice(0).map(([point]) => point);
      return { picked: picks.slice(0, places.length), reported: picks.slice(places.length) };
    },
    { places, points },
  );
  expect(picked).toEqual([...points, ...points, ...points]);
  expect(reported).toEqual(points);
}

for (const ratio of [1, 2, 3]) {
  test.describe(`at pixel ratio ${ratio}`, () => {
    test.use({ deviceScaleFactor: ratio, viewport: { width: 560, height: 440 } });

    test("all 361 points are picked from 12 views, and after a resize", async ({ page }) => {
      const grid = gridOf(19);
      await openBoard(page, dotted(grid));
      for (const view of VIEWS) {
        await page.evaluate((view) => {
          board.view.resetCamera();
          board.drag([0, 0], view as number[]);
          board.picks = [];
        }, view);
        await expectEveryPointPicked(page, grid);
      }
      await page.setViewportSize({ width: 266, height: 300 });
      await page.evaluate(() => {
        document.body.style.cssText = "margin: 31px 9px 0 17px; height: 260px";
        board.view.resetCamera();
        // The lowest quality draws fewer pixels than a dense screen has.
        board.view.setOptions({ quality: "low" });
      });
      await expectEveryPointPicked(page, grid);
      expect(await page.evaluate(() => board.canvas.width)).toBe(240 * ratio);
    });
  });
}

test("boards of any shape fill the window, and are picked right", async ({ page }) => {
  await page.setViewportSize({ width: 560, height: 440 });
  await openBoard(page, dotted(gridOf(2)));
  for (const grid of [gridOf(2), gridOf(9, 13), gridOf(25, 2), gridOf(3, 19)]) {
    await show(page, dotted(grid));
    await expectEveryPointPicked(page, grid);
  }
  await show(page, position(gridOf(52)));
  const { picks, span } = await page.evaluate(() => {
    const corners = [0, 51, 2652, 2703].flatMap((point) => board.view.screenPosition(point) ?? []);
    for (const { x, y } of corners) board.drag([x, y]);
    const heights = corners.map(({ y }) => y);
    return { picks: board.picks, span: Math.max(...heights) - Math.min(...heights) };
  });
  expect(picks.map(([point]) => point)).toEqual([0, 51, 2652, 2703]);
  expect(span).toBeGreaterThan(0.8 * 440);
});

test("from low down, a click on a stone's crown picks that stone", async ({ page }) => {
  const grid = gridOf(5);
  await openBoard(page, position(grid, { 12: "white" }));
  const picks = await page.evaluate(async (empty) => {
    board.drag([0, 0], [0, -125]);
    const [near, far] = [board.view.screenPosition(12), board.view.screenPosition(7)];
    if (!near || !far) throw new Error("The middle of the board is out of sight");
    board.drag([far.x, far.y]);
    await board.show(empty);
    board.drag([far.x, far.y]);
    board.drag([2, 2]);
    return board.picks.map(([point]) => point);
  }, position(grid));
  expect(picks).toEqual([12, 7]);
});
