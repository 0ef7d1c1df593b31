import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";
import { expectUsable } from "./support/usable";

/** Black's four stones and White's five share their last liberty, at A5. Black plays elsewhere. */
const RACE = `(;SZ[9]KM[-7.5]GN[Race]C[Mine.]AB[ac:ec][fc:fd][gd:id][be:ee]
AW[ad:ed][af:ef][fe:ff][ge:ie]PL[B];B[ii];W[ae];B[hb])`;
const A5 = 36;

async function openReview(table: Table) {
  await table.open({ "race.sgf": RACE });
  await table.page.getByRole("tab", { name: "Review" }).click();
  await expect(table.page.getByRole("button", { name: /^A5: win rate/ })).toBeVisible();
}

const labels = (table: Table) => async () => (await table.shown()).labels ?? [];

test("a game is analysed, reviewed, tried again and saved", async ({ table }) => {
  const { page, status } = table;
  await openReview(table);
  expect((await table.shown()).badges?.[0]?.point).toBe(A5);
  const { x, y } = await table.placeOf("A5");
  await page.mouse.move(x, y);
  await expect.poll(labels(table)).toContainEqual({ point: A5, text: "1" });
  expect((await table.shown()).stones[27]).toBeNull();
  await table.press("Territory");
  await expect.poll(async () => (await table.shown()).territory?.[0]).toBe("black");

  await table.press("Review the whole game");
  await expect(table.button("Look deeper")).toBeVisible();
  await page.reload();
  const graph = page.getByRole("slider", { name: "Graph of the game" });
  await graph.click({
    position: { x: (await graph.evaluate((plot) => plot.clientWidth)) - 9, y: 20 },
  });
  await expect(status).toContainText("Move 3 of 3");
  await graph.press("ArrowDown");
  await expect(status).toContainText("Move 1 of 3");
  await expect(page.getByText("Blunder", { exact: true })).toBeVisible();
  await expect.poll(labels(table)).toMatchObject([{ point: 80, tone: "bad" }]);

  await page.getByLabel("Mistakes", { exact: true }).check();
  await table.press("Try move 1 again");
  await expect(status).toContainText("Move 0 of 3");
  expect((await table.shown()).badges ?? []).toEqual([]);
  await table.click("A6");
  await expect(page.getByText(/A6 cannot be played/)).toBeVisible();
  await table.click("A9");
  await expect(page.getByText(/^A9 is .* points lost/)).toBeVisible();
  await table.press("Try another");
  await table.click("A5");
  await expect(page.getByText(/Well found/)).toBeVisible();
  await table.press("Done");

  const download = page.waitForEvent("download");
  await table.press("Save into the SGF");
  expect(await readFile(await (await download).path(), "utf8")).toMatch(/Mine\..*Better is A5/s);
  await table.press("Open the saved copy");
  await expect(page.getByRole("heading", { name: "Race (reviewed)" })).toBeVisible();
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByLabel("Summary", { exact: true }).check();
  await expect(page.getByRole("row", { name: /Mistakes and blunders/ })).toHaveText(/10$/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap shows a variation, the next plays it, and a pane opens in sight", async ({
    table,
  }) => {
    const { page, status } = table;
    await openReview(table);
    await table.tap("A5");
    await expect.poll(labels(table)).toContainEqual({ point: A5, text: "1" });
    await table.tap("J9");
    await expect.poll(labels(table)).toEqual([]);
    await table.tap("A5");
    await expect.poll(labels(table)).toContainEqual({ point: A5, text: "1" });
    await table.tap("A5");
    await expect(status).toContainText("Move 1 of 1 Black A5");
    await expect(page.getByRole("list", { name: "White to play" })).toBeVisible();
    await page.keyboard.press("Control+z");
    await expect(status).toContainText("Move 0 of 3");

    await table.tap("J9");
    await table.press("Territory");
    await expect(table.button("Play J9")).toBeVisible();
    await table.press("Cancel");

    await table.press("Review the whole game");
    await page.getByLabel("Summary", { exact: true }).check();
    await expect(page.getByRole("row", { name: /Whole game/ })).toBeInViewport();
    await page.setViewportSize({ width: 844, height: 390 });
    await expect(table.button("Look deeper")).toBeVisible();
    await expectUsable(page);
  });
});

test("the teacher offers a blunder back and shows why", async ({ table }) => {
  const { page } = table;
  const rows = [
    ".........",
    ".........",
    "XXXXXX...",
    "OOOOOXXXX",
    ".XXXXOOOO",
    "OOOOOO...",
    ".........",
    ".........",
    ".........",
  ];
  const position = { rows, toMove: "black", purpose: "play" } as const;
  await table.sitAt({ board: "9", opponent: "engine", level: 7, komi: -7.5, position });
  await page.getByLabel("Teach me").check();
  await page.reload();
  await expect(page.getByLabel("Teach me")).toBeChecked();
  await table.click("J1");
  const teacher = page.getByRole("region", { name: "Teacher" });
  await expect(teacher).toContainText(
    /J1 loses about \d+ points.White's best answer is A5. 4 stones/,
  );
  await page.setViewportSize({ width: 390, height: 844 });
  await expectUsable(page);
  await table.press("Show why");
  await expect.poll(labels(table)).toContainEqual({ point: A5, text: "2" });
  await table.press("Better move");
  await expect.poll(labels(table)).toContainEqual({ point: A5, text: "1" });
  await table.press("Take it back");
  await expect(teacher).toBeHidden();
  await table.expectRows(rows.join(" "));
});
