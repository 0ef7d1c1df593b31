import { fileURLToPath } from "node:url";
import { expect, test } from "./support/fixtures";

const WEIGHTS = new URL("../../../engine/weights/ranka.safetensors", import.meta.url);

test("the host adds a network, and the adaptive opponent steps down after a loss", async ({
  table,
}) => {
  const { page } = table;
  await table.press("New");
  await page.getByLabel("Level").selectOption("10");
  await table.press("Choose a network");
  const picker = page.getByLabel("A network’s file");
  await picker.setInputFiles({ name: "notes.txt", mimeType: "", buffer: Buffer.from("notes") });
  await expect(page.getByText("That file was not kept")).toBeVisible();
  await picker.setInputFiles(fileURLToPath(WEIGHTS));
  await expect(page.getByRole("radio", { name: /^ranka/ })).toBeChecked();
  await table.confirm("Close");

  await table.press("New");
  await expect(page.getByText("analysis and reviews use ranka.")).toBeVisible();
  await page.getByLabel("Adapt to my results").check();
  await table.start();
  await table.press("Resign");
  await table.confirm("Resign");
  await expect(page.getByText("Your next game is at level 9.")).toBeVisible();
  await table.press("Play again");
  await expect(page.getByRole("heading", { name: "against level 9" })).toBeVisible();
});
