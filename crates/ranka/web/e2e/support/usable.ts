import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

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

/** Everything fits the window, and axe finds nothing serious. */
export async function expectUsable(page: Page) {
  expect(await overflowing(page)).toEqual([]);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}
