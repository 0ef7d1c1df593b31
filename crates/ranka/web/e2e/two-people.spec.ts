import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";

async function passTwice(table: Table, first: string) {
  await table.press("Pass");
  await expect(table.status).toContainText(`${first} passed`);
  await table.press("Pass");
  await expect(table.status).toContainText("Counting");
}

/** Clicks the chain at a point, unless the proposal already has it so. */
async function mark(table: Table, at: string, dead: boolean) {
  const point = await table.pointOf(at);
  const isDead = async () => (await table.shown()).dead?.includes(point);
  if ((await isDead()) !== dead) await table.click(at);
  await expect.poll(isDead).toBe(dead);
}

test("two people capture, undo, disagree on the count, play on and finish", async ({ table }) => {
  const { page, status } = table;
  await table.chooseSharedGame(5, 5);
  await page.getByLabel("Komi").fill("0.5");
  await table.start();

  await table.play("B1 A1 A2");
  await table.expectRows("..... ..... ..... X.... .X...");
  await expect(page.getByRole("region", { name: "Black" })).toContainText("1 prisoner");
  await table.click("A1");
  await expect(page.getByRole("alert")).toContainText("no liberties");
  await table.press("Undo");
  await table.expectRows("..... ..... ..... ..... OX...");
  await expect(page.getByRole("region", { name: "Black" })).toContainText("0 prisoners");

  await table.play("A2 D1 C1 D2 C2 D3 C3 D4 C4 D5 C5 A4");
  await passTwice(table, "Black");
  await mark(table, "A4", true);
  await mark(table, "A4", false);
  await table.press("Resume play");
  await expect(status).toContainText("Play has resumed");

  await table.play("B4");
  await passTwice(table, "White");
  for (const living of ["A2", "C3", "D3"]) await mark(table, living, false);
  await mark(table, "A4", true);
  await expect(page.getByRole("row", { name: "Territory" })).toHaveText(/7\s*5$/);
  await expect(page.getByRole("row", { name: "Taken or dead" })).toHaveText(/2\s*0$/);
  await table.press("Accept score");
  await expect(status).toHaveText("Black won by 3.5");

  await table.press("Step through");
  await table.press("Next move");
  await table.expectRows("..... ..... ..... ..... .X...");
});

test("a free handicap is placed by hand on a rectangle", async ({ table }) => {
  const { page, status } = table;
  await table.chooseSharedGame(5, 3);
  await page.getByLabel("Handicap").selectOption("2");
  await expect(page.getByLabel("Komi")).toHaveValue("0.5");
  await page.getByLabel("Stones go").selectOption("free");
  await table.start();
  await table.click("B2");
  await expect(status).toContainText("1 stone to go");
  await table.click("E3");
  await expect(status).toContainText("White to play");
  await table.expectRows("....X .X... .....");
});
