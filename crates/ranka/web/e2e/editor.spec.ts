import { expect, test } from "./support/fixtures";
import { Table } from "./support/table";
import { expectUsable } from "./support/usable";

const RECORD = "(;SZ[3]PB[Heron]PW[Crane];B[bc];W[ac];B[ab])";

const openDesk = ({ page }: Table, name: string) => page.getByRole("tab", { name }).click();
const comment = ({ page }: Table) => page.getByRole("textbox", { name: "Comment", exact: true });

function expectSgf({ page }: Table, ending: string) {
  const address = `${page.url().replace("/games/", "/api/games/")}/sgf`;
  const sgf = async () => (await (await page.request.get(address)).text()).replaceAll("\n", "");
  return expect.poll(async () => (await sgf()).slice(-ending.length)).toBe(ending);
}

test("a record is written from an empty board, and undone after a reload", async ({ table }) => {
  const { page, status } = table;
  await table.press("Open an empty board to edit");
  await page.getByLabel("Other", { exact: true }).check();
  await page.getByLabel("Lines across").fill("3");
  await page.getByLabel("Lines down").fill("3");
  await table.confirm("Start editing");
  await table.press("Set up white stones");
  await table.click("A1");
  await table.press("Play moves");
  for (const at of ["B1", "C3", "A2"]) await table.click(at);
  await table.expectRows("..O X.. .X.");
  await table.click("A1");
  await expect(page.getByText(/no liberties/)).toBeVisible();
  await expect(status).toContainText("Move 3 of 3");

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("B2\n");
  await table.expectRows("..O .X. OX.");
  await page.keyboard.type(";Better");
  await table.press("Letters");
  await table.click("A3");
  await table.press("Arrow");
  await table.click("A3");
  await table.click("C1");
  await table.press("Make this the main line");
  const better = "(;B[bb]C[Better]LB[aa:A]AR[aa:cc])";
  await expectSgf(table, `AW[ac];B[bc];W[ca]${better}(;B[ab]))`);
  expect((await table.shown()).labels).toEqual([{ point: 0, text: "A" }]);
  await expectUsable(page);

  await page.keyboard.press("Delete");
  await expectSgf(table, ";W[ca];B[ab])");
  await page.reload();
  await expect(table.button("Undo")).toBeEnabled();
  await page.keyboard.press("Control+z");
  await expect(comment(table)).toHaveValue("Better");

  await table.press("Paste");
  await page.getByLabel("Paste the text here").fill("W[cb]");
  await table.confirm("Paste");
  await expect(status).toContainText("Move 4 of 4");
  await table.press("Game info");
  await page.getByRole("textbox", { name: "Black", exact: true }).fill("Heron");
  await table.confirm("Save");
  await expect(page.locator(".player-name").first()).toHaveText("Heron");
  await table.press("Copy");
  await expect(page.getByRole("textbox", { name: "SGF" })).toHaveValue(/PB\[Heron\]/);
  await table.confirm("Copy");
  await table.click("B3");
  await page.mouse.wheel(0, -100);
  await expect(status).toContainText("Move 4 of 5");
});

test("two tabs keep each other's words, through an outage too", async ({ table, server }) => {
  await table.open({ "a.sgf": RECORD });
  await openDesk(table, "Edit");
  const other = new Table(await table.page.context().newPage());
  await other.page.goto(table.page.url());
  await comment(table).fill("Shared.");
  await expect(comment(other)).toHaveValue("Shared.");

  await server.kill();
  await comment(table).fill("Shared. One.");
  await comment(other).fill("Shared. Two.");
  await expect(other.page.getByText("not saved yet")).toBeVisible();
  await other.page.close();
  await server.start();
  await expectSgf(table, "C[Shared. One.];B[bc];W[ac];B[ab])");
  await table.page.reload();
  await expect(comment(table)).toHaveValue("Shared. One.\n\nTwo.");
});

test("a review is followed, left, rejoined and handed over", async ({
  table,
  server,
  stranger,
}) => {
  await table.open({ "a.sgf": RECORD });
  await openDesk(table, "Edit");
  await table.press("Next move");
  await table.press("Present");
  await table.confirm("Close");
  const pupil = await stranger();
  await pupil.page.goto(table.page.url());
  await pupil.expectRows("... ... .X.");
  await expect(table.page.getByText("You are presenting to 1")).toBeVisible();
  await table.click("C3");
  await pupil.expectRows("..O ... .X.");

  await pupil.press("Back to the start");
  await table.click("B2");
  await expectSgf(table, ";B[bb]))");
  await pupil.expectRows("... ... ...");
  await pupil.press("Follow again");
  await pupil.expectRows("..O .X. .X.");

  await pupil.press("Ask for control");
  await pupil.page.getByLabel("Your name").fill("Kuro");
  await pupil.confirm("Ask");
  await table.press("Hand over");
  await expect(table.button("Edit a copy")).toBeVisible();
  await openDesk(pupil, "Edit");
  await expect(pupil.button("Undo")).toBeVisible();
  await pupil.click("A3");
  await table.expectRows("O.O .X. .X.");
  await expectUsable(pupil.page);

  await server.kill();
  await pupil.press("Previous move");
  await server.start();
  await table.expectRows("..O .X. .X.");
  await table.press("Take back");
  await pupil.press("Edit a copy");
  await expect(pupil.page.getByRole("heading", { name: "Heron vs Crane (copy)" })).toBeVisible();
  await pupil.expectRows("..O .X. .X.");
});

test("a game in progress is stepped through, and edited as a copy", async ({ table }) => {
  await table.sitAt({ board: "3" });
  await table.play("A1 B2");
  await table.press("Step back through the game");
  await table.press("Previous move");
  await openDesk(table, "Edit");
  await table.press("Edit a copy");
  await expect(table.button("Undo")).toBeVisible();
  await table.click("C3");
  await expectSgf(table, ";B[ac](;W[bb])(;W[ca]))");

  // The strip of tabs and the board would take these keys.
  await table.page.keyboard.press("]");
  await expect(table.button("Set up black stones")).toHaveAttribute("aria-pressed", "true");
  await table.page.keyboard.press("Escape");
  await expect(table.button("Play moves")).toHaveAttribute("aria-pressed", "true");
});
