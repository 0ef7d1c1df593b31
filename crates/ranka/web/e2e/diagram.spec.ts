import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";
import { expectUsable } from "./support/usable";

const KO = "(;SZ[5]PB[<b>Heron]AB[ba][ab][bc]AW[ca][db][cc];B[cb];W[bb]C[Takes.];B[dd];W[];B[cb])";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a diagram is previewed, saved, copied and printed", async ({ table, page }) => {
  await table.open({ "ko.sgf": KO });
  await table.press("Diagram or print");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("img", { name: "Starting position" })).toBeVisible();
  await dialog.getByLabel("Moves", { exact: true }).check();
  await expect(dialog.getByRole("img", { name: "Moves 1-5; 4 pass; 5 at 1" })).toBeVisible();
  await expectUsable(page);

  async function saved(button: string) {
    const [download] = await Promise.all([page.waitForEvent("download"), table.press(button)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
  const [svg, png, text] = [await saved("SVG"), await saved("PNG"), await saved("Text")];
  expect([svg.name, png.name]).toEqual(["ko - Moves 1-5.svg", "ko - Moves 1-5.png"]);
  expect(`${svg.bytes}`).toContain(` width="${png.bytes.readUInt32BE(16) / 2}"`);
  expect(`${text.bytes}`).toContain("4 | X 2 1 O . | 4");
  await table.press("Copy text");
  await expect(dialog.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${text.bytes}`);

  await dialog.getByLabel("To move").fill("9");
  await expect(dialog.getByRole("alert")).toContainText("there is no move 9");
  await expect(table.button("Print")).toBeDisabled();

  await dialog.getByLabel("Whole game").check();
  await dialog.getByLabel("Moves in each figure").fill("2");
  await expect(dialog.locator("figure")).toHaveCount(3);
  await page.emulateMedia({ media: "print" });
  const printed = page.locator(".to-print");
  await expect(printed.locator("h1")).toHaveText("<b>Heron (Black) vs White");
  await expect(printed.getByText("White 2: Takes.")).toBeVisible();
  await expect(table.board).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await table.confirm("Close");
  await expect(printed).toHaveCount(0);
});
