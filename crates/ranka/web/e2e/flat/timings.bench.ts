/** Reports drawing times; it has no target to meet. See docs/rendering.md for the command. */
import { test } from "@playwright/test";
import { loadHarness } from "../board3d/support";
import type {} from "./timings";

test("the game tree at 50,000 nodes, and a board of 361 numbers", async ({ page }) => {
  await loadHarness(page, new URL("timings.ts", import.meta.url));
  console.log((await page.evaluate(() => timings())).join("\n"));
});
