import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";

/** Each lesson's title, a wrong move with part of the reply, and the same for a right one. */
const LESSONS = [
  ["Stones breathe", null, null, "A1", "The dots are its liberties"],
  ["Capturing", "E3", "not the diagonals", "D3", "Captured!"],
  ["Stones stick together", "C6", "still breathes", "E5", "All three"],
  ["Running away", "E5", "took your stone", "E4", "Safe for now"],
  ["No room to breathe", "A1", "try the marked point", "D4", "called suicide"],
  ["Unless it captures", "A1", "last liberty is inside", "D4", "Captures come first"],
  ["Ko", "A1", "first see what happens", "D4", "This is a ko"],
  ["Taking the ko back", "A1", "White filled the ko", "D4", "Got it"],
  ["Two eyes", "C1", "White took the middle", "D1", "Alive for good"],
  ["Who wins?", "B4", "slipped through", "D4", "Black has 21 points and White 14"],
] as const;

const heading = ({ page }: Table, name: string) => page.getByRole("heading", { name, exact: true });

/** The board takes a stone once the lesson's position has come. */
async function tryMove(table: Table, at: string) {
  await expect(table.page.locator(".lesson")).toHaveAttribute("aria-busy", "false");
  await table.click(at);
}

/** Follows the hints to the end of the game. */
async function playByHints(table: Table) {
  for (;;) {
    await expect.poll(async () => (await table.stored()).thinking).toBe(false);
    const { phase, moves } = await table.stored();
    if (phase === "finished") return;
    if (phase === "counting") return table.press("Accept");
    if (moves.length > 0 && moves.at(-1) !== "pass") {
      await expect(table.status).toContainText(`played ${moves.at(-1)}`);
    }
    await table.press("Hint");
    const advice = await table.page.locator(".aid-note", { hasText: /Try|pass/ }).innerText();
    const at = /Try (\w+)/.exec(advice)?.[1];
    await (at ? table.click(at) : table.press("Pass"));
    await expect.poll(async () => (await table.stored()).moves.length).not.toBe(moves.length);
  }
}

test("a newcomer goes from the first stone through Capture Go to a real game", async ({
  page,
  table,
}) => {
  await page.getByRole("link", { name: /Learn/ }).first().click();
  for (const [title, wrong, correction, right, praise] of LESSONS) {
    await expect(heading(table, title)).toBeVisible();
    if (wrong) {
      await tryMove(table, wrong);
      await expect(table.status).toContainText(correction);
      await table.press("Try again");
    }
    await tryMove(table, right);
    await expect(table.status).toContainText(praise);
    await table.press("Next");
  }
  await expect(page.locator(".lesson-steps .passed")).toHaveCount(LESSONS.length);

  await table.press("Play Capture Go");
  await expect(page.getByText("the first to capture a stone wins.")).toBeVisible();
  await expect(table.button("Resign")).toBeVisible();
  await playByHints(table);
  await expect(table.status).toContainText(/won|draw/i);

  await table.press("Next: a real game on 9×9");
  await expect(table.button("Resign")).toBeVisible();
  const { board, goal, players } = await table.stored();
  expect([board.name, goal, players.white.level]).toEqual(["9", "territory", 1]);
});

test("it keeps its place, shows the answer and survives a lost line", async ({
  page,
  server,
  table,
}) => {
  await page.goto(`${server.origin}/learn`);
  await table.press("Step 4: Running away");
  await page.reload();
  await expect(heading(table, "Running away")).toBeVisible();
  await tryMove(table, "D4");
  await expect(table.status).toContainText("There is a stone there already");
  await tryMove(table, "A1");
  await table.expectRows("....... ....... ...O... ..O.O.. ...O... ....... X......");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await table.press("Show me");
  const square = { point: await table.pointOf("E4"), shape: "square", tone: "good" };
  await expect.poll(async () => (await table.shown()).markers).toContainEqual(square);

  await server.kill();
  await tryMove(table, "E4");
  await expect(table.button("Try again")).toBeVisible();
  await server.start();
  await table.press("Try again");
  await tryMove(table, "E4");
  await expect(table.status).toContainText("Safe for now");
});
