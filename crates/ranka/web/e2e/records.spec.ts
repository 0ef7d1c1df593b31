import { expect, test } from "./support/fixtures";

const RECORD = `(;GM[1]FF[4]CA[UTF-8]SZ[3]PB[黒]BR[3k]PW[<b>White</b>]RE[B+R]
;B[bc];W[ac]C[A <i>risky</i> corner.]
(;B[ab]C[Taken.];W[ca])
(;B[bb];W[ab]C[The other way.]))`;

test("a dropped record is stepped through with no server", async ({ table, server }) => {
  const { page, status } = table;
  await expect(table.button("Play now")).toBeVisible();
  await table.shown();
  await table.drop("corner.sgf", RECORD);
  await expect(status).toContainText("Move 0 of 4");
  await expect(page.getByRole("region", { name: "Black" })).toContainText("黒 (3k)");
  await expect(page.getByRole("region", { name: "White" })).toContainText("<b>White</b>");
  await server.kill();

  await table.press("Next move");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("A <i>risky</i> corner.")).toBeVisible();
  await table.expectRows("... ... OX.");
  await table.press("Last move");
  await table.expectRows("..O X.. .X.");
  await expect(page.getByText("Black won by resignation")).toBeVisible();

  await page.getByRole("slider").fill("2");
  await table.press("B2");
  await page.keyboard.press("End");
  await expect(page.getByText("The other way.")).toBeVisible();
  await table.expectRows("... OX. OX.");

  await server.start();
  await page.reload();
  await table.expectRows("... OX. OX.");
});

test("the reader's warnings and errors are shown", async ({ table }) => {
  const { page } = table;
  async function open(name: string, text: string) {
    const chooser = page.waitForEvent("filechooser");
    await table.press("Open");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }
  await open("shopping.sgf", "eggs, tea, rice");
  await expect(page.getByRole("dialog")).toContainText("shopping.sgf");
  await table.confirm("Close");

  await open("cut.sgf", "(;GM[1]SZ[9];B[ee];W[cc];B[g");
  await expect(table.status).toContainText("Move 0 of 2");
  const [warning] = (await table.stored()).warnings;
  await expect(page.getByRole("listitem").first()).toHaveText(warning ?? "a warning");
});
