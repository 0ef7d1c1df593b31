import type { BoardElement } from "../../src/board/Board";
import { expect, test } from "../support/fixtures";
import { brightness, type Picture, pictureOf, position } from "./pixels";

const INK = 70;
const WOOD = 130;

/** Finds the lines by their pixels alone, along a cut through the first row or column of cells. */
function linesOf(picture: Picture, lines: number, across: boolean) {
  const { cell } = picture;
  const { x, y } = picture.centre(0);
  const from = Math.floor((across ? x : y) - cell / 3);
  const runs: { start: number; end: number }[] = [];
  let blurred = 0;
  for (let at = from; at < from + (lines - 1 / 3) * cell; at++) {
    const pixel = across ? picture.pixel(at, y + cell / 2) : picture.pixel(x + cell / 2, at);
    const last = runs.at(-1);
    if (brightness(pixel) > WOOD) continue;
    if (brightness(pixel) > INK) blurred++;
    else if (last?.end === at) last.end++;
    else runs.push({ start: at, end: at + 1 });
  }
  const gaps = runs.slice(1).map(({ start }, index) => start - (runs[index]?.end ?? 0));
  const middles = runs.map(({ start, end }) => (start + end) / 2);
  return { count: runs.length, blurred, gaps: [...new Set(gaps)], second: middles[1] };
}

const CASES = [
  { window: [320, 568], grid: [19, 19] },
  { window: [577, 331], grid: [9, 13] },
  { window: [421, 499], grid: [52, 30] },
] as const;

for (const ratio of [1, 1.5, 3]) {
  test.describe(`at a pixel ratio of ${ratio}`, () => {
    test.use({ deviceScaleFactor: ratio, viewport: { width: 640, height: 340 } });

    test("cells are square, and lines lie on whole pixels", async ({ table }) => {
      for (const { window, grid } of CASES) {
        await table.page.setViewportSize({ width: window[0], height: window[1] });
        const picture = await pictureOf(table, position(grid[0], grid[1]));
        const [across, down] = [linesOf(picture, grid[0], true), linesOf(picture, grid[1], false)];
        expect([across.count, down.count]).toEqual(grid);
        expect([across.blurred, down.blurred]).toEqual([0, 0]);
        expect(across.gaps).toHaveLength(1);
        expect(down.gaps).toEqual(across.gaps);
        expect(across.second).toBeCloseTo(picture.centre(1).x);
        expect(down.second).toBeCloseTo(picture.centre(grid[0]).y);

        // The canvas has a pixel for each of the screen's, so nothing is stretched.
        const box = await table.board.boundingBox();
        expect(Math.abs(picture.width - (box?.width ?? 0) * ratio)).toBeLessThan(1);
        expect(Math.abs(picture.height - (box?.height ?? 0) * ratio)).toBeLessThan(1);
      }
    });

    test("every point is picked up to its cell's corners, resized and zoomed", async ({
      table,
    }) => {
      const { page } = table;
      /** Points the mouse near two corners of each cell in sight, and sees where the ghost goes. */
      const sweep = () =>
        table.board.evaluate((board: BoardElement) => {
          const places = Array.from({ length: 361 }, (_, i) => board.view?.screenPosition(i));
          const reach = 0.44 * ((places[181]?.x ?? 0) - (places[180]?.x ?? 0));
          const wrong = [...places.entries()].filter(([point, place]) =>
            [-reach, reach].some((off) => {
              if (!place) return false;
              const at = { clientX: place.x + off, clientY: place.y - off, pointerType: "mouse" };
              board.firstElementChild?.dispatchEvent(new PointerEvent("pointermove", at));
              return board.state?.ghost?.point !== point;
            }),
          );
          return { wrong: wrong.length, seen: places.filter(Boolean).length };
        });
      await table.sitAt({ board: "19" });
      await expect.poll(sweep).toEqual({ wrong: 0, seen: 361 });
      await page.setViewportSize({ width: 341, height: 621 });
      expect(await sweep()).toEqual({ wrong: 0, seen: 361 });

      const before = await table.placeOf("L11");
      await page.mouse.move(before.x, before.y);
      await page.mouse.wheel(0, -600 * ratio);
      await expect(table.button("Reset the view")).toBeVisible();
      const after = await table.placeOf("L11");
      expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(2);
      const zoomed = await sweep();
      expect(zoomed.wrong).toBe(0);
      expect(zoomed.seen).toBeLessThan(200);
      await table.play("L11");
    });
  });
}

test("the coordinates skip I, and can be turned off", async ({ table }) => {
  const { page } = table;
  const lettering = () =>
    table.board.evaluate(
      async (board: BoardElement, state) => {
        const pen = board.querySelector("canvas")?.getContext("2d");
        const written = new Set<string>();
        if (pen) pen.fillText = (text) => written.add(text);
        board.view?.setState(state);
        await new Promise(requestAnimationFrame);
        return [...written].join(" ");
      },
      position(10, 3),
    );
  await table.shown();
  expect(await lettering()).toBe("A B C D E F G H J K 1 2 3");
  await table.inSettings(() => page.getByLabel("Coordinates").uncheck());
  expect(await lettering()).toBe("");
});
