/** Reports frame times; it has no target to meet. See docs/rendering.md for the command. */
import { test } from "@playwright/test";
import { fullBoard, gridOf, openBoard, position, show } from "./support";

const FRAMES = 3;
const TIERS = ["lowest", "low", "medium", "high"] as const;
const GRID = gridOf(19);

for (const quality of TIERS) {
  test(`frame times at quality ${quality}`, async ({ page, browser }) => {
    // In software this is the true cost of a frame, whatever else the machine is doing.
    const session = await browser.newBrowserCDPSession();
    const processorTime = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return 1000 * (processInfo.find(({ type }) => type === "GPU")?.cpuTime ?? Number.NaN);
    };
    const measure = async (change: (frame: number) => Promise<void>) => {
      const before = await processorTime();
      let elapsed = 0;
      for (let frame = 1; frame <= FRAMES; frame++) {
        await change(frame);
        elapsed += await page.evaluate(() => board.view.figures().milliseconds);
      }
      const spent = (await processorTime()) - before;
      return `${Math.round(elapsed / FRAMES)} ms (CPU ${Math.round(spent / FRAMES)} ms)`;
    };
    await openBoard(page, position(GRID), { quality, coordinates: true });
    for (const [name, state] of [
      ["empty", position(GRID)],
      ["full", fullBoard(GRID)],
    ] as const) {
      await show(page, state);
      const whole = await measure((frame) => show(page, null, { sunTime: 8 + frame }));
      const calls = await page.evaluate(() => board.view.figures().drawCalls);
      const oneStone = await measure((frame) =>
        show(page, { ...state, stones: state.stones.with(180, frame % 2 ? "white" : "black") }),
      );
      console.log(`${name}: whole ${whole}, a stone ${oneStone}, ${calls} calls`);
    }
  });
}
