import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";

/** Controls and scrolling boxes that do not fit the window's width. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("html, nav, dialog, a, button, select, [class^=panel]")]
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
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

for (const [width, height, colorScheme] of [
  [320, 568, "light"],
  [568, 320, "dark"],
] as const) {
  test.describe(`${width}x${height}, ${colorScheme}`, () => {
    test.use({ viewport: { width, height }, colorScheme });

    test("each screen fits, and axe finds nothing serious", async ({ table }) => {
      const { page } = table;
      await expect(table.button("Play now")).toBeInViewport();
      await expectUsable(page);
      await table.chooseSharedGame(5, 5);
      await expectUsable(page);
      await table.start();
      await table.play("A5 E1");
      await expect(table.button("Resign")).toBeInViewport({ ratio: 1 });
      await expectUsable(page);
      await page.getByRole("link", { name: "Games" }).click();
      await expect(page.getByRole("listitem")).toHaveCount(1);
      await expectUsable(page);
    });
  });
}
