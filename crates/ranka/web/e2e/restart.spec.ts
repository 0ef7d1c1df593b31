import { expect, test } from "./support/fixtures";

test("a game outlives the program, and the page finds it again", async ({ table, server }) => {
  const { page } = table;
  await table.chooseSharedGame(3, 3);
  await table.start();
  await table.play("B2 A1");

  await server.kill();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await expect(table.button("Pass")).toBeDisabled();
  await server.start();
  await expect(page.getByRole("alert")).toBeEmpty();

  await table.play("C3");
  await page.reload();
  await table.expectRows("..X .X. O..");
  await expect(table.status).toContainText("White to play");
});
