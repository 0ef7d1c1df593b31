/** Reports frame times; it has no target to meet. See docs/rendering.md for the command. */
import { test } from "@playwright/test";
import { fullBoard, gridOf, openBoard, position, show } from "./support";

const FRAMES = 3;
const TIERS = ["lowest", "low", "medium", "high"] as const;
const GRID = gridOf(19);

for (const quality of TIERS) {
  test(`frame times at quality ${quality}`, async ({ page }) => {
    const median = async (change: (frame: number) => Promise<void>) => {
      const times: number[] = [];
      for (let frame = 1; frame <= FRAMES; frame++) {
        await change(frame);
        times.push(await page.evaluate(() => board.view.figures().milliseconds));
      }
      return Math.round(times.toSorted((a, b) => a - b)[FRAMES >> 1] ?? 0);
    };
    await openBoard(page, position(GRID), { quality, coordinates: true });
    for (const [name, state] of [
      ["empty", position(GRID)],
      ["full", fullBoard(GRID)],
    ] as const) {
      await show(page, state);
      const whole = await median((frame) => show(page, null, { sunTime: 8 + frame }));
      const calls = await page.evaluate(() => board.view.figures().drawCalls);
      const oneStone = await median((frame) =>
        show(page, { ...state, stones: state.stones.with(180, frame % 2 ? "white" : "black") }),
      );
      console.log(`${quality}, ${name}: ${whole} ms whole, ${oneStone} ms a stone, ${calls} calls`);
    }
  });
}
