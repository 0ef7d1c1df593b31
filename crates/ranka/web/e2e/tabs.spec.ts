import { expect, test } from "./support/fixtures";

test("open games are tabs, each keeping its place, across a reload too", async ({ table }) => {
  const { page, status } = table;
  const tabs = page.getByRole("navigation", { name: "Open games" });
  const tab = (name: string) => tabs.getByRole("link", { name });
  await table.sitAt({ board: "3", title: "Live" });
  await table.play("B2");
  await expect(tabs).toBeHidden();

  await table.open({
    "a.sgf": "(;SZ[3]GN[Forks];B[aa](;W[bb])(;W[cc];B[ca]))",
    "b.sgf": "(;SZ[2]GN[Tiny];B[aa];W[bb])",
  });
  await expect(tabs.getByRole("link")).toHaveCount(3);
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await table.expectRows("X.. ... ..O");
  await page.keyboard.press("]");
  await table.expectRows(".. ..");
  await table.press("Next move");

  await tab("Live").click();
  await table.press("Resign");
  await table.confirm("Resign");
  await table.press("Step through");
  await expect(status).toContainText("Move 0 of 1");

  await page.reload();
  await expect(status).toContainText("Move 0 of 1");
  await expect(tab("Live")).toHaveAttribute("aria-current", "page");
  await page.keyboard.press("[");
  await table.expectRows("X. ..");
  await tab("Forks").click();
  await table.expectRows("X.. ... ..O");

  // Closing a tab shows its neighbour and keeps the game; deleting a game closes its tab.
  await tabs.getByRole("button").nth(1).click();
  await table.expectRows("X. ..");
  await expect(tabs.getByRole("link")).toHaveCount(2);
  await table.press("Delete");
  await table.confirm("Delete");
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await expect(tabs).toBeHidden();
});

test("two windows share their tabs, and neither moves the other", async ({ table }) => {
  const { page, status } = table;
  await table.open({ "a.sgf": "(;SZ[3];B[aa];W[bb])" });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByRole("button", { name: "Last move" }).click();
  await second.getByRole("button", { name: "New", exact: true }).click();
  await second.getByRole("button", { name: "Start game" }).click();
  await expect(page.locator(".tab")).toHaveCount(2);
  await expect(status).toContainText("Move 0 of 2");
});
