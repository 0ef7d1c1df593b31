import { readFileSync } from "node:fs";
import type { BoardElement } from "../src/board/Board";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";
import { expectUsable } from "./support/usable";

/** Small, because every frame is drawn in software. */
test.use({ viewport: { width: 600, height: 360 }, settings: { farSide: false } });

const pointsShown = async (table: Table) => (await table.shown()).surface?.positions.length;

const isInSight = (table: Table, point: number) =>
  table.board.evaluate((board: BoardElement, at) => !!board.view?.screenPosition(at), point);

async function frontPoint(table: Table): Promise<string> {
  await table.page.keyboard.press("ArrowLeft");
  await expect(table.page.locator(".spoken-point")).toHaveText(/^point \d+, empty$/);
  return `${(await table.shown()).cursor}`;
}

/** A ring of `round` by `across` quads, and a stray triangle beside it. */
function ringObj(round: number, across: number): string {
  const lines = [];
  for (let i = 0; i < round; i++) {
    for (let j = 0; j < across; j++) {
      const [u, v] = [(2 * Math.PI * i) / round, (2 * Math.PI * j) / across];
      const reach = 2 + Math.cos(v);
      lines.push(`v ${reach * Math.cos(u)} ${Math.sin(v)} ${reach * Math.sin(u)}`);
    }
  }
  lines.push("v 9 0 0", "v 9 1 0", "v 9 0 1", "f -1 -2 -3");
  const at = (i: number, j: number) => 1 + (i % round) * across + (j % across);
  for (let i = 0; i < round; i++) {
    for (let j = 0; j < across; j++) {
      lines.push(`f ${at(i, j)} ${at(i, j + 1)} ${at(i + 1, j + 1)} ${at(i + 1, j)}`);
    }
  }
  return lines.join("\n");
}

test("from the gallery, the smallest cube is played against the engine to its count", async ({
  table,
}) => {
  const { page, status } = table;
  await page.getByRole("link", { name: "Play on a cube" }).click();
  await expect(status).toContainText("386 points");
  await page.getByLabel("Any size").check();
  await page.getByRole("slider").fill("3");
  await expect(status).toContainText("26 points");
  await expect.poll(() => pointsShown(table)).toBe(26);
  await expect(page.locator(".cards canvas")).toHaveCount(5);
  // The setting is for the flat board, which a cube has not.
  await table.expectView("surface");
  await expect(page.locator(".view-switch")).toHaveCount(0);
  await table.press("Play on this board");
  await table.start();

  await table.click(await frontPoint(table));
  await expect(status).toContainText("Move 2:");
  let game = await table.stored();
  expect(game.board.name).toBe("cube:3");
  const answer = Number(game.moves[1]);
  expect((await table.shown()).focus).toBe(answer);
  await expect.poll(() => isInSight(table, answer)).toBe(true);
  await table.press("Undo");
  await expect(status).toContainText("Place a stone");
  await page.keyboard.type("13\n");
  await expect(status).toContainText("Move 2:");
  const { stones } = await table.shown();
  expect(stones[13]).toBe("black");
  await page.reload();
  await table.expectView("surface");
  expect((await table.shown()).stones).toEqual(stones);

  for (game = await table.stored(); game.phase === "playing"; ) {
    const played = game.moves.length;
    await table.press("Pass");
    await expect(async () => {
      game = await table.stored();
      expect([game.moves[played], game.thinking]).toEqual(["pass", false]);
    }).toPass({ timeout: 120_000, intervals: [100] });
  }
  await expect(status).toContainText("Counting");
  await expect.poll(async () => (await table.shown()).territory).toEqual(game.count?.territory);
  await table.press("Accept score");
  await table.press("Play again");
  await expect(status).toContainText("Your turn");
  expect(await table.stored()).toMatchObject({ board: { name: "cube:3" }, moves: [] });
});

test("an unrolled torus captures across its seam, and its margins can be played on", async ({
  table,
}) => {
  const { page, status } = table;
  const { keyboard, mouse } = page;
  await table.sitAt({ board: "torus:5" });
  await table.expectView("flat");
  await table.play("1 0 5 12 20 13");
  await expect.poll(async () => (await table.shown()).alarms).toEqual([[0]]);
  const [first, second] = [await table.placeOf("0"), await table.placeOf("1")];
  const cell = second.x - first.x;
  await mouse.click(first.x - cell, first.y);
  await expect(status).toContainText("played point 4 and captured 1 stone");
  await table.expectRows(".X..X X.... ..OO. ..... X....");

  await mouse.move(first.x, first.y);
  await mouse.down();
  await mouse.move(first.x + 2 * cell, first.y + cell, { steps: 4 });
  await mouse.up();
  expect(await table.placeOf("0")).toEqual({ x: first.x + 2 * cell, y: first.y + cell });
  await keyboard.press("Shift+ArrowLeft");
  await expect(page.locator(".spoken-point")).toHaveText("Slid left.");
  expect((await table.placeOf("0")).x).toBe(first.x + cell);
  await table.press("Reset the view");
  expect(await table.placeOf("0")).toEqual(first);

  // A 3 is a point here, and no switch of view.
  await keyboard.type("3");
  await keyboard.press("ArrowUp");
  await keyboard.press("Enter");
  await expect(status).toContainText("Move 8: White played point 23");
  await table.expectView("flat");
  await keyboard.press("/");
  await table.expectView("surface");
  await table.press("Flat board");
  await table.expectView("flat");

  await table.inSettings(async (sheet) => {
    await expect(sheet.getByLabel("Turn to the opponent’s move")).toBeChecked();
    await sheet.getByLabel("Small view of the far side").check();
  });
  expect(await table.board.evaluate((board: BoardElement) => board.options?.farSide)).toBe(true);
});

test("a dropped model is resized, played on, saved, and opened again", async ({ table }) => {
  const { page, status } = table;
  await table.shown();
  await table.drop("ring.obj", ringObj(12, 6));
  const asDrawn = page.getByLabel("As drawn, with 72 points");
  await expect(asDrawn).toBeChecked();
  await expect(status).toContainText(/piece/);
  await expect.poll(() => pointsShown(table)).toBe(72);
  await page.getByRole("slider").fill("120");
  await expect(asDrawn).not.toBeChecked();
  await expect.poll(() => pointsShown(table)).toBeGreaterThan(90);
  const { surface } = await table.shown();
  await table.expectView("surface");
  await table.press("Play on this board");
  await page.getByLabel("A person here").check();
  await table.start();
  expect((await table.stored()).board.surface?.positions).toEqual(surface?.positions);

  const at = await frontPoint(table);
  await table.play(at);
  for (let presses = 0; presses < 8; presses++) await page.keyboard.press("Shift+ArrowUp");
  await expect(page.locator(".spoken-point")).toHaveText("Turned up.");
  await expect.poll(() => isInSight(table, Number(at))).toBe(false);

  const download = page.waitForEvent("download");
  await table.press("Download SGF");
  await table.open({ "saved.sgf": readFileSync(await (await download).path(), "utf8") });
  await table.press("Next move");
  await expect(status).toContainText(`Black point ${at}`);
  const opened = await table.shown();
  expect(opened.surface?.neighbours).toEqual(surface?.neighbours);
  expect([opened.stones[Number(at)], opened.focus]).toEqual(["black", Number(at)]);
  await expect.poll(() => isInSight(table, Number(at))).toBe(true);
});

test.describe("on a small phone with no WebGL", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true });

  test("the gallery fits, passes axe, and says what is wrong", async ({ table }) => {
    const { page } = table;
    const alert = (text: string | RegExp) => page.getByRole("alert").filter({ hasText: text });
    await table.withholdWebGl();
    await page.reload();
    await table.press("New");
    await page.getByRole("dialog").getByRole("link", { name: "Cube, globe" }).click();
    await expect(alert("WebGL 2")).toBeVisible();
    await expectUsable(page);

    await page.getByLabel("Your own model").check();
    await expect(table.button("Play on this board")).toBeDisabled();
    const chooser = page.waitForEvent("filechooser");
    await table.press("Choose a file");
    const buffer = Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 77\n");
    await (await chooser).setFiles({ name: "torn.obj", mimeType: "text/plain", buffer });
    await expect(alert("77")).toBeVisible();
    await expectUsable(page);
    await page.goto(new URL("/models/forgotten", page.url()).href);
    await expect(alert("no longer has this model")).toBeVisible();
    await table.drop("ring.obj", ringObj(8, 4));
    await expect(page.getByRole("slider")).toBeVisible();
    await expectUsable(page);

    await page.getByLabel("Cylinder").check();
    await page.getByLabel("Small").check();
    await expect.poll(() => pointsShown(table)).toBe(81);
    await table.expectView("flat");
    await expect(alert("WebGL 2")).toHaveCount(0);
    await table.press("Play on this board");
    await table.start();
    await table.tap("40");
    await expectUsable(page);
    await table.press("Play point 40");
    await expect(table.status).toContainText("Move 2:");
  });
});
