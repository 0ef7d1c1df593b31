import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";

/** Controls and scrolling boxes that do not fit the window's width. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("html, nav, dialog, a, button, select, [class^=panel]")]
      // The tabs slide within their own strip.
      .filter((element) => !element.closest(".tabs"))
      .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        const spills = !element.matches("select") && element.scrollWidth > element.clientWidth + 1;
        return left < 0 || right > innerWidth + 0.5 || spills;
      })
      .map((element) => element.outerHTML.slice(0, 120)),
  );
}

async function expectUsable(page: Page) {
  expect(await overflowing(page)).toEqual([]);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

for (const [width, height, colorScheme] of [
  [320, 568, "light"],
  [568, 320, "dark"],
] as const) {
  test.describe(`${width}x${height}, ${colorScheme}`, () => {
    test.use({ viewport: { width, height }, colorScheme, hasTouch: true });

    test("each screen fits, and axe finds nothing serious", async ({ table }) => {
      const { page, status } = table;
      await expect(table.button("Play now")).toBeInViewport();
      await expectUsable(page);
      await table.inSettings(() => expectUsable(page));
      await table.chooseSharedGame(5, 5);
      await expectUsable(page);
      await table.start();
      await table.play("A5 E1");
      await expect(table.button("Resign")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);
      await table.tap("C3");
      await expect(table.button("Play C3")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);
      await table.press("Cancel");

      await table.press("Pass");
      await expect(status).toContainText("Black passed");
      await table.press("Pass");
      await expect(status).toContainText("Counting");
      await expect(table.button("Accept score")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);
      await table.press("Accept score");
      await expect(table.button("Play again")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);

      await table.open({ "forks.sgf": "(;SZ[9]C[Two ways.](;B[cc])(;B[ee]))" });
      await expect(table.button("Next move")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);
      await page.getByRole("link", { name: "Games", exact: true }).click();
      await expect(page.getByRole("listitem")).toHaveCount(2);
      await expectUsable(page);
      await page.getByRole("link", { name: "Ranka" }).click();
      await page.getByRole("link", { name: "Learn to play" }).click();
      await expect(page.locator(".lesson")).toBeVisible();
      await expectUsable(page);
      await page.goto(new URL("/games/none", page.url()).href);
      await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
      await expectUsable(page);
    });
  });
}
