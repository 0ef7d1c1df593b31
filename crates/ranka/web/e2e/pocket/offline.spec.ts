import { readFileSync } from "node:fs";
import { pictureOf, rowsWith } from "../support/scenes";
import { expectUsable } from "../support/usable";
import { expect, expectReady, goOffline, PocketTable, test } from "./support";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

async function tapTwice(table: PocketTable, at: string) {
  await table.tap(at);
  await table.button(`Play ${at}`).tap();
}

test("with no network a 9x9 game is played to its count, and is there after a reload", async ({
  pocket: table,
  host,
}) => {
  const { page, status } = table;
  await goOffline(table, host);
  await expectUsable(page);
  await table.press("Play now");
  await expect(status).toContainText("Your turn");
  for (let game = await table.stored(); game.phase === "playing"; game = await table.stored()) {
    const at = game.moves.length < 24 && game.board.pointNames[game.legal[0] ?? -1];
    await expect(table.button("Pass")).toBeEnabled();
    await (at ? tapTwice(table, at) : table.press("Pass"));
    await expect(async () => {
      const { moves, thinking } = await table.stored();
      expect([moves.length > game.moves.length, thinking]).toEqual([true, false]);
    }).toPass({ intervals: [50] });
  }
  await table.press("Accept score");
  await expect(status).toContainText(/won by \d/);
  const [result, { stones }] = [await status.textContent(), await table.shown()];

  await page.reload();
  await expect(status).toHaveText(`${result}`);
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.getByText("kept in this browser alone")).toBeVisible();
  const downloading = page.waitForEvent("download");
  await table.press("Export");
  expect(readFileSync(await (await downloading).path(), "latin1")).toMatch(/^PK.*\.sgf/s);
  await page.locator(".game-link").click();
  await expect.poll(async () => (await table.shown()).stones).toEqual(stones);
});

test.describe("with the settings of a first visit", () => {
  test.use({ settings: { board: "3d" } });

  test("the first game needs under 4 MB from a host that compresses nothing", async ({
    pocket: table,
    host,
  }) => {
    await table.expectView("3d");
    await table.press("Play now");
    await expect(table.status).toContainText("Your turn");
    await tapTwice(table, "E5");
    await expect(table.status).toContainText("Move 2:");
    await table.goHome();
    await expectReady(table.page);
    console.log(`Downloaded, with all that is kept for use offline: ${host.bytesSent} bytes`);
    expect(host.bytesSent).toBeLessThan(4_000_000);
    const browser = await table.page.context().newCDPSession(table.page);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  });
});

test("the page answers while the engine thinks, and closing it then loses nothing", async ({
  pocket: table,
  context,
  host,
}) => {
  await goOffline(table, host);
  await table.sitAt({ board: "19", opponent: "engine", level: 9, colour: "black" });
  await tapTwice(table, "D4");
  await expect.poll(async () => (await table.stored()).moves[0]).toBe("D4");
  await table.press("Undo");
  await expect.poll(async () => (await table.stored()).moves).toEqual([]);
  await tapTwice(table, "Q16");
  await expect.poll(async () => (await table.stored()).moves[0]).toBe("Q16");
  const address = table.page.url();
  await table.page.close();

  const [again, beside] = [await context.newPage(), await context.newPage()];
  for (const page of [again, beside]) await page.goto(address);
  for (const page of [again, beside])
    await expect(page.getByRole("status")).toContainText("Move 2:");
  expect((await new PocketTable(again).stored()).moves).toEqual(["Q16", expect.any(String)]);
});

test("the introduction, a photo, a surface and a review all work offline", async ({
  pocket: table,
  host,
}) => {
  const { page, status } = table;
  await goOffline(table, host);
  await page.getByRole("link", { name: "Learn to play" }).click();
  await expect(page.locator(".lesson")).toHaveAttribute("aria-busy", "false");
  await tapTwice(table, "A1");
  await expect(page.getByText("The dots are its liberties")).toBeVisible();

  await table.goHome();
  await page.getByRole("link", { name: "Read a photo" }).click();
  const photo = { name: "board.jpg", mimeType: "", buffer: pictureOf("C3,D7", "E5") };
  await page.getByLabel("Choose a photo").setInputFiles(photo);
  await table.expectRows(rowsWith("C3,D7", "E5"));

  await table.sitAt({ board: "cube:3", opponent: "engine", level: 8, colour: "white" });
  await table.expectView("surface");
  await expect(status).toContainText("Move 1:");

  await table.open({ "game.sgf": "(;SZ[9];B[ee];W[aa];B[gc])" });
  await page.getByRole("tab", { name: "Review" }).click();
  await table.press("Review the whole game");
  await expect(table.button("Look deeper")).toBeVisible();

  const tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n";
  await table.drop("small.obj", tetrahedron);
  await expect.poll(async () => (await table.shown()).surface?.positions.length).toBe(4);
});

test("what needs a server says so", async ({ pocket: table }) => {
  const { page } = table;
  await table.press("Play a friend");
  await expect(page.getByRole("dialog")).toContainText("needs a server");
  await expect(page.getByRole("dialog").locator("[type=submit]")).toHaveCount(0);
  await table.confirm("Close");
  for (const name of ["Lobby", "Record a game"]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByText(/needs? a server/)).toBeVisible();
    await page.goBack();
  }
  await table.sitAt({ board: "5" });
  await page.getByRole("button", { name: /^Share/ }).click();
  await expect(page.getByRole("dialog")).toContainText("needs a server");
});

test("a full device refuses a move by name, and the game goes on once there is room", async ({
  pocket: table,
}) => {
  await table.sitAt({ board: "5" });
  await table.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    Object.assign(globalThis, { makeRoom: () => Object.assign(IDBObjectStore.prototype, { put }) });
  });
  await tapTwice(table, "C3");
  await expect(table.page.getByText(/no room left/)).toBeVisible();
  expect((await table.stored()).moves).toEqual([]);
  await table.page.evaluate("void makeRoom()");
  await expect(table.status).toContainText("played C3");
  await expect.poll(async () => (await table.stored()).moves).toEqual(["C3"]);
});

test("a clock runs out, but not while the app is shut", async ({ pocket: table }) => {
  const { page, status } = table;
  await table.sitAt({ board: "5", clock: { type: "absolute", main: 3600 } });
  for (const at of ["C3", "D4"]) await tapTwice(table, at);
  await expect.poll(async () => (await table.stored()).clock?.running).toBe("black");
  await page.addInitScript("Date.now = (now => () => now() + 86_400_000)(Date.now)");
  await page.reload();
  await expect(status).toContainText("played D4");
  expect((await table.stored()).phase).toBe("playing");

  await table.sitAt({ board: "5", clock: { type: "absolute", main: 2 } });
  for (const at of ["C3", "D4"]) await tapTwice(table, at);
  await expect(status).toContainText(/won on time/);
});
