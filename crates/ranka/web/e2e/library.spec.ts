import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

test("a folder is imported, searched, charted and exported", async ({ table }, { outputDir }) => {
  const { page } = table;
  const first = "(;SZ[9]PB[Héron]BR[5k]PW[Crane]DT[2020-05-03]RE[B+R];B[ee])";
  const files = {
    "a.sgf": first,
    "again.sgf": first,
    "list.txt": "tea",
    "older/two.sgf":
      "(;PB[Crane]PW[Héron]WR[2k]DT[2023]RE[B+2.5];B[pd])(;PB[Wren]PW[Kite]DT[2021];B[dd];W[p",
  };
  const club = join(outputDir, "club");
  mkdirSync(join(club, "older"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(club, name), text);

  await page.getByRole("link", { name: "Games" }).click();
  await table.press("Import");
  const chooser = page.waitForEvent("filechooser");
  await table.press("Choose a folder");
  await (await chooser).setFiles(club);
  const report = page.getByRole("region", { name: "Import games" });
  await expect(report).toContainText("Added 3 games");
  for (const [list, entry] of [
    ["1 added with warnings", /club\/older\/two.sgf #2.*up to the cut/],
    ["1 skipped: already", /club\/again.sgf.*Héron vs Crane/],
    ["1 skipped: could not be read", /club\/list.txt.*not an SGF/],
  ] as const) {
    await report.getByText(list).click();
    await expect(report).toContainText(entry);
  }
  await table.press("Dismiss");

  const titles = page.locator(".game-link strong");
  await page.getByRole("combobox", { name: "Search by player" }).fill("hero");
  await expect(titles).toHaveText(["Héron vs Crane", "Crane vs Héron"]);
  await table.press("Filters");
  await page.getByLabel("Result").selectOption("Player lost");
  await page.getByLabel("Played from").fill("2021");
  await page.getByLabel("Board", { exact: true }).selectOption("19");
  await expect(titles).toHaveText(["Crane vs Héron"]);

  const downloading = page.waitForEvent("download");
  await table.press("Export");
  const archive = readFileSync(await (await downloading).path(), "utf8");
  expect(new Set(archive.match(/20\d\d-[\p{L}\d-]+\.sgf/gu))).toEqual(
    new Set(["2023-Crane-vs-Héron.sgf"]),
  );

  await table.press("Ranks");
  await expect(page.getByRole("img", { name: "Héron: 2 games" })).toContainText("Rank 5k to 2k");
});
