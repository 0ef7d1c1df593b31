import type { TreeElement } from "../src/tree/GameTree";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";
import { expectUsable } from "./support/usable";

const PROBLEMS = `(;SZ[5]
  (;AB[bb]AW[aa]C[Take the corner.](;B[cc];W[ba]C[Too slow.])(;B[ba];W[ee];B[ab]C[Taken.RIGHT]))
  (;AW[cc]PL[W](;W[dd]BM[1])(;W[bb]N[正解])))`;
const GAME = "(;SZ[9];B[cc]LB[gg:A];W[gg];B[gc]C[Calm.](;W[cg];B[ee])(;W[ee];B[cg]))";

const practise = (table: Table) => table.page.getByRole("tab", { name: "Practise" }).click();

test.use({ viewport: { width: 1000, height: 760 } });

test("problems are solved with the replies played, one after another", async ({ table, page }) => {
  await table.open({ "problems.sgf": PROBLEMS });
  await practise(table);
  const verdict = page.locator(".verdict");
  await expect(verdict).toContainText("Black to play");
  await expect(page.getByText("Take the corner.")).toBeVisible();
  await expect(page.locator(".game-tree")).toHaveCount(0);
  await page.keyboard.press("End");
  await expect(verdict).toContainText("No stepping ahead");
  expect((await table.shown()).markers).toEqual([]);

  await table.click("A1");
  await expect(verdict).toContainText("Not in this problem");
  await table.click("C3");
  await expect(verdict).toContainText("That does not work");
  await expect(page.getByText("Too slow.")).toBeVisible();
  await expectUsable(page);
  await table.press("Try again");
  await table.click("B5");
  await table.expectRows("OX... .X... ..... ..... ....O");
  await page.keyboard.type("a4");
  await page.keyboard.press("Enter");
  await expect(verdict).toContainText("Solved!");
  await expect(page.locator(".practice .comment")).toHaveText("Taken.");

  await table.press("Next problem");
  await expect(verdict).toContainText("White to play");
  await table.press("Solution");
  await table.expectRows("..... .O... ..O.. ..... .....");
  expect((await table.shown()).labels).toEqual([{ point: 6, text: "1" }]);
});

test("a game is walked by its tree, plays itself, and is guessed", async ({ table, page }) => {
  await table.open({ "game.sgf": GAME });
  const tree = page.locator(".game-tree");
  const placeOf = () => tree.evaluate((canvas: TreeElement) => canvas.view?.placeOf(7));
  await expect.poll(async () => (await placeOf())?.y).toBeGreaterThan(30);
  await tree.click({ position: await placeOf() });
  await expect(table.status).toContainText("Move 5 of 5 Black C3");

  await practise(table);
  await page.getByLabel("Speed").fill("9");
  await page.getByLabel("Pause at comments").check();
  await table.press("Replay");
  await expect(page.getByText("Calm.")).toBeVisible();
  await expect(table.button("Play")).toBeVisible();
  await expect(table.status).toContainText("Move 3 of 5");

  await page.getByLabel("Guess", { exact: true }).check();
  await table.press("Start again");
  const verdict = page.locator(".verdict");
  await table.click("C7");
  await expect(verdict).toContainText("1 of 1 at the first try");
  expect((await table.shown()).labels).toEqual([]);
  await table.click("A9");
  await expect(verdict).toContainText("shaded part");
  const shaded = Object.values((await table.shown()).tint ?? []).map(Boolean);
  expect([shaded[0], shaded[await table.pointOf("G3")]]).toEqual([false, true]);
  await table.click("G3");
  await expect(verdict).toContainText("1 of 2 at the first try");
  await page.getByRole("radio", { name: "White" }).check();
  await expect(table.status).toContainText("Move 3 of 5");
  await expect(verdict).toContainText("White");
});

test("a long tree follows the current move, and scrolls by wheel and by drag", async ({
  table,
  page,
}) => {
  await table.open({ "long.sgf": `(;SZ[9]${";B[];W[]".repeat(60)};B[ee])` });
  const tree = page.locator(".game-tree");
  const xOf = (node: number) =>
    tree.evaluate((canvas: TreeElement, node) => canvas.view?.placeOf(node).x, node);
  await page.keyboard.press("End");
  const { x, y, width } = (await tree.boundingBox()) ?? { x: 0, y: 0, width: 0 };
  await expect.poll(() => xOf(121)).toBe(width - 16);
  await page.mouse.move(x + 20, y + 16);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => xOf(121)).toBe(width + 84);
  await page.mouse.down();
  await page.mouse.move(x + 70, y + 16);
  await page.mouse.up();
  expect(await xOf(121)).toBe(width + 134);
  await expect(table.status).toContainText("Move 121 of 121");

  // The move's name has room beside the longest of counts and labels.
  await page.setViewportSize({ width: 1280, height: 800 });
  await table.press("Move numbers: none");
  const spill = (text: Element) => text.scrollWidth - text.clientWidth;
  expect(await page.locator(".step-move").evaluate(spill)).toBe(0);
});
