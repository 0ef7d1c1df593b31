import { expect, test } from "./support/fixtures";
import { expectUsable } from "./support/usable";

test.describe("on a short phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true });

  test("an estimate is in sight as soon as it is asked for", async ({ table }) => {
    await table.press("Play now");
    await table.press("Estimate");
    await expect(table.page.locator(".estimate-totals + p")).toBeInViewport({ ratio: 1 });
  });
});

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

      const players = `GN[Forks]PB[${"Long".repeat(30)}]PW[Short]RE[B+R]`;
      await table.open({ "forks.sgf": `(;SZ[9]${players}C[Two ways.](;B[cc])(;B[ee]))` });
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
