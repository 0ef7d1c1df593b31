import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";

const MOST_SCRIPT_BYTES = 120_000;

/** The text of each script that the page has fetched. */
async function scripts(page: Page): Promise<string[]> {
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const read = async (address: string) => (await page.request.get(address)).text();
  return Promise.all(fetched.filter((address) => address.endsWith(".js")).map(read));
}

const isThree = (script: string) => script.includes("WebGLRenderer");

test.describe("a phone's first visit", () => {
  test.use({ settings: null, viewport: { width: 390, height: 844 }, hasTouch: true });

  test("needs under 120 KB of compressed script, and never three.js", async ({ table }) => {
    await table.expectView("flat");
    await table.press("Play now");
    await expect(table.status).toContainText("Your turn");
    const loaded = await scripts(table.page);
    const bytes = loaded.reduce((sum, script) => sum + gzipSync(script).length, 0);
    console.log(`The first screen and a game need ${bytes} bytes of script, gzipped`);
    expect(bytes).toBeGreaterThan(10_000);
    expect(bytes).toBeLessThan(MOST_SCRIPT_BYTES);
    expect(loaded.some(isThree)).toBe(false);
    expect(loaded.some((script) => script.includes("gallery-head"))).toBe(false);
  });
});

test("a desktop wants 3D, and can play before three.js has arrived", async ({ table }) => {
  const { page } = table;
  let deliver = () => {};
  const delivered = new Promise<void>((resolve) => {
    deliver = resolve;
  });
  await page.route("**/*.js", async (route) => {
    const response = await route.fetch();
    if (isThree(await response.text())) await delivered;
    await route.fulfill({ response });
  });
  await page.evaluate(() => localStorage.setItem("ranka.view", '{"quality":"lowest"}'));
  await table.sitAt({ board: "3" });
  await table.expectView("flat");
  await table.play("B2");
  deliver();
  await table.expectView("3d");
  await table.expectRows("... .X. ...");
});

test("one key or one click switches views, and the choice is kept", async ({ table }) => {
  const { page } = table;
  await table.sitAt({ board: "3" });
  await table.play("B2");
  expect((await scripts(page)).some(isThree)).toBe(false);
  await page.keyboard.press("3");
  await table.expectView("3d");
  expect((await scripts(page)).some(isThree)).toBe(true);
  await table.play("A1");
  await page.reload();
  await table.expectView("3d");
  await table.press("Flat board");
  await table.expectView("flat");
  await expect(table.board.locator("canvas")).toHaveCount(1);
  await table.play("C3");
  await table.expectRows("..X .X. O..");
});

test("without WebGL the flat board takes over", async ({ table }) => {
  const { page } = table;
  await table.sitAt({ board: "3" });
  await table.play("B2");
  await table.withholdWebGl();
  await page.evaluate(() => localStorage.setItem("ranka.view", '{"board":"3d"}'));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("3D board cannot be shown");
  await table.expectView("flat");
  await table.expectRows("... .X. ...");
  await table.play("A1");
});

test("when the context is lost the flat board takes over, and 3D can return", async ({ table }) => {
  const { page } = table;
  await table.sitAt({ board: "3" });
  await table.play("B2");
  await table.press("3D board");
  await table.expectView("3d");
  await table.board.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await expect(page.getByRole("alert")).toContainText("the flat one has taken over");
  await table.expectView("flat");
  await table.play("A1");
  await table.expectRows("... .X. O..");
  await table.press("3D board");
  await table.expectView("3d");
});
