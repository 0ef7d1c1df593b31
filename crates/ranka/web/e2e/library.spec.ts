import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";

test("a game has an address, and is renamed, downloaded and deleted", async ({ table }) => {
  const { page } = table;
  await table.chooseSharedGame(3, 3);
  await table.start();
  await table.play("B2");
  const address = page.url();

  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByRole("listitem")).toContainText("In progress, 1 move");
  await page.goBack();
  await table.expectRows("... .X. ...");
  await page.goForward();
  await expect(page.getByRole("listitem")).toHaveCount(1);

  await table.press("Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Tea & 碁");
  await table.confirm("Rename");
  await expect(page.getByRole("link", { name: "Tea & 碁" })).toBeVisible();

  const downloading = page.waitForEvent("download");
  await table.press("Download SGF");
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^Tea.*\.sgf$/);
  expect(readFileSync(await download.path(), "utf8")).toContain(";B[bb]");

  await table.press("Delete");
  await table.confirm("Delete");
  await expect(page.getByText("No games yet")).toBeVisible();
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
});
