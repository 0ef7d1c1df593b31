import { expect, test } from "./support/fixtures";

/** We play this many stones, too weakly for the engine to resign, and then pass to the end. */
const OUR_STONES = 14;

test.describe("on the 3D board", () => {
  test.use({ settings: { board: "3d" } });

  test("a first visit is one click from a whole 9x9 game against the engine", async ({ table }) => {
    const { page, status } = table;
    await table.expectView("3d");
    await table.press("Play now");
    await expect(status).toContainText("Your turn");

    let game = await table.stored();
    expect(game.board.name).toBe("9");
    while (game.phase === "playing") {
      const played = game.moves.length;
      const at = game.board.pointNames[game.legal[0] ?? -1];
      if (at && played < 2 * OUR_STONES) await table.click(at);
      else await table.press("Pass");
      await expect(async () => {
        game = await table.stored();
        expect(game.moves[played]).toBe(at && played < 2 * OUR_STONES ? at : "pass");
        expect(game.thinking).toBe(false);
      }).toPass({ timeout: 120_000, intervals: [100] });
      if (game.phase !== "playing") break;
      const passed = game.moves.at(-1) === "pass";
      await expect(status).toContainText(passed ? "White passed" : `Move ${played + 2}:`);
      await expect(table.button("Pass")).toBeEnabled();
    }

    await expect(status).toContainText("Counting");
    expect((await table.shown()).territory).toEqual(game.count?.territory);
    await table.press("Accept score");
    await expect(table.button("Play again")).toBeVisible();
    const { result } = await table.stored();
    expect(result?.reason).toBe("score");
    const winner = result?.winner === "black" ? "You" : "White";
    await expect(status).toHaveText(`${winner} won by ${result?.margin}`);

    const finished = page.url();
    await table.press("Play again");
    await expect(status).toContainText("Your turn");
    expect(page.url()).not.toBe(finished);
  });
});

test("the engine opens when we take White, and undo returns to our turn", async ({ table }) => {
  const { page, status } = table;
  await table.press("New");
  await page.getByLabel("White", { exact: true }).check();
  await table.start();
  await expect(status).toContainText("Move 1: Black played");
  await expect(table.button("Undo")).toBeDisabled();
  const [opening] = (await table.stored()).moves;
  await table.click(opening === "C3" ? "G7" : "C3");
  await expect(status).toContainText("Move 3:");
  await table.press("Undo");
  await expect(status).toContainText("Move 1: Black played");

  await table.press("Resign");
  await table.confirm("Cancel");
  expect((await table.stored()).phase).toBe("playing");
  await table.press("Resign");
  await table.confirm("Resign");
  await expect(status).toHaveText("Black won by resignation");
});
