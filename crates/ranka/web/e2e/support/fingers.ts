import type { Page } from "@playwright/test";
import type { ScreenPosition } from "../../src/board/view";

/** Each step lists where every finger is. */
export async function touch(page: Page, ...steps: ScreenPosition[][]) {
  const session = await page.context().newCDPSession(page);
  for (const [index, fingers] of steps.entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: index === 0 ? "touchStart" : "touchMove",
      touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
