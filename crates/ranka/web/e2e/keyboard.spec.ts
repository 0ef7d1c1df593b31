import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures";

async function tabTo(target: Locator) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error("The Tab key never reaches it");
}

test("a whole game is played and counted by keyboard, and read out", async ({ table }) => {
  const { page, status } = table;
  const { keyboard } = page;
  const log = page.getByRole("log");
  const spokenPoint = page.locator(".spoken-point");
  async function push(name: string) {
    await tabTo(table.button(name));
    await keyboard.press("Enter");
  }
  async function type(moves: string) {
    for (const at of moves.split(" ")) {
      await keyboard.type(`${at}\n`);
      await expect(status).toContainText(`played ${at.toUpperCase()}`);
    }
  }

  await push("New");
  await expect(page.getByRole("dialog")).toBeVisible();
  await tabTo(page.getByLabel("Computer"));
  await keyboard.press("ArrowRight");
  await push("Start game");
  await expect(log).toContainText("Black to play");

  await keyboard.press("ArrowLeft");
  await expect(spokenPoint).toHaveText("E5, empty");
  for (let row = 0; row < 6; row++) await keyboard.press("ArrowDown");
  for (let column = 0; column < 3; column++) await keyboard.press("ArrowLeft");
  await expect(spokenPoint).toHaveText("B1, empty");
  expect((await table.shown()).cursor).toBe(await table.pointOf("B1"));
  await keyboard.press("Space");
  await expect(log).toContainText("Move 1: Black played B1.");

  await type("a1 A2");
  await expect(log).toContainText("Move 3: Black played A2 and captured 1 stone.Taken off: A1.");
  await keyboard.type("a1");
  await expect(spokenPoint).toHaveText("A1, empty, not allowed");
  await keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("no liberties");
  await keyboard.type("i5\n");
  await expect(page.getByRole("alert")).toContainText("There is no point I5");

  // The 3 of a point's name is no switch of view.
  await keyboard.type("c4");
  await keyboard.press("Backspace");
  await keyboard.type("3\n");
  await expect(status).toContainText("played C3");
  await table.expectView("flat");
  await push("Undo");
  await expect(log).toContainText("1 move taken back.");
  await type("j9");

  await keyboard.type("pass\n");
  await expect(log).toContainText("Move 5: Black passed.");
  await push("Pass");
  await expect(log).toContainText("As it stands");
  for (const [at, dead] of [
    ["J9", true],
    ["A2", false],
    ["B1", false],
  ] as const) {
    const point = await table.pointOf(at);
    const isDead = async () => (await table.shown()).dead?.includes(point);
    for (const wanted of (await isDead()) === dead ? [!dead, dead] : [dead]) {
      await keyboard.type(`${at}\n`);
      await expect.poll(isDead).toBe(wanted);
    }
  }
  await expect(log).toContainText(/Marked alive: [^.]*B1/);
  await keyboard.type("j9");
  await expect(spokenPoint).toHaveText("J9, dead white stone");
  await push("Accept score");
  await expect(log.locator("p").last()).toHaveText("Black won by 74.5");

  await push("Step through");
  for (let move = 0; move < 3; move++) await keyboard.press("ArrowRight");
  await expect(status).toHaveText("Move 3 of 6 Black A2 captures 1 stone");
});

test("our move and the engine's quick answer are both read out", async ({ table }) => {
  await table.sitAt({ board: "9", opponent: "engine", level: 1 });
  await table.page.keyboard.type("e5\n");
  await expect(table.page.getByRole("log")).toContainText(
    /Move 1: Black played E5\.Move 2: White played \w\d\.Your turn$/,
  );
});

test("typing in a dialog is not typing on the board", async ({ table }) => {
  const { page } = table;
  await table.sitAt({ board: "9" });
  await table.press("Rename");
  await page.keyboard.type("3 d4\n");
  await expect(page.getByRole("heading", { name: "3 d4" })).toBeVisible();
  await table.expectView("flat");
  expect((await table.stored()).moves).toEqual([]);
});
