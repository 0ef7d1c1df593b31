import { renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { expect, FRUGAL, test } from "./support/fixtures";
import { filmOf, pictureOf, rowsWith } from "./support/scenes";
import { Table } from "./support/table";
import { expectUsable } from "./support/usable";

const FILM = join(tmpdir(), `ranka-camera-${process.pid}.mjpeg`);

/** Chromium plays this in a loop, from the next time that the camera is started. */
function putBeforeCamera(...frames: Buffer[]) {
  writeFileSync(`${FILM}.new`, Buffer.concat(frames));
  renameSync(`${FILM}.new`, FILM);
}

test.use({
  launchOptions: [
    ({ launchOptions }, use) =>
      use({
        ...launchOptions,
        args: [
          "--use-fake-ui-for-media-stream",
          "--use-fake-device-for-media-stream",
          `--use-file-for-fake-video-capture=${FILM}`,
        ],
      }),
    { scope: "worker" },
  ],
  flags: "--lan --host 127.0.0.1",
  viewport: { width: 360, height: 640 },
  ignoreHTTPSErrors: true,
});

test.beforeEach(() => putBeforeCamera(pictureOf()));
test.afterAll(() => rmSync(FILM, { force: true }));

async function beginRecording(table: Table) {
  await table.press("Start recording");
  await table.page.getByLabel("Black’s name").fill("Kuro");
  await table.confirm("Start the camera");
  await expect(table.status).toContainText("Recording move 1");
}

/** A stranger's browser, at the link that Share gives. */
async function spectatorOf(table: Table, browser: Browser): Promise<Table> {
  await table.press("Share");
  await expect(table.page.getByRole("img", { name: "QR code" })).toBeVisible();
  const link = await table.page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toMatch(/^http:[^?]*\/games\/[\w-]+$/);
  await table.confirm("Close");
  const page = await browser.newPage();
  await page.addInitScript(
    (view) => localStorage.setItem("ranka.view", view),
    JSON.stringify(FRUGAL),
  );
  await page.goto(link);
  await expect(page.getByText("Live recording")).toBeVisible();
  return new Table(page);
}

test("a recording goes on through a pause, a reload and a restart", async ({
  table,
  server,
  browser,
}) => {
  const { page, status } = table;
  async function resumeWith(black: string, white: string) {
    await table.press("Pause");
    putBeforeCamera(pictureOf(black, white));
    await table.press("Go on");
  }
  await page.getByRole("link", { name: "Record a game" }).click();
  await beginRecording(table);
  await expectUsable(page);
  const spectator = await spectatorOf(table, browser);
  await expect(spectator.page.getByRole("link", { name: "Camera and corrections" })).toBeHidden();

  await resumeWith("D6", "");
  await spectator.expectRows(rowsWith("D6"));
  putBeforeCamera(pictureOf("D6", "C3"));
  await page.reload();
  await spectator.expectRows(rowsWith("D6", "C3"));

  await spectator.press("Previous move");
  await server.kill();
  await resumeWith("D6,G4", "C3");
  await expect(status).toContainText("Not recording just now");
  await server.start();
  await expect(status).toContainText("Move 3: Black played G4");
  await expect(spectator.status).toContainText("Move 1 of 3");
  await spectator.press("Last move");
  await expectUsable(spectator.page);

  await table.press("Pause");
  await table.click("G4");
  await table.press("Put it elsewhere");
  await table.click("G5");
  await spectator.expectRows(rowsWith("D6,G5", "C3"));
  await table.press("Done");
  await table.press("Finish");
  await page.getByLabel("How did the game end?").selectOption({ label: "White resigned" });
  await table.confirm("Finish");
  await expect(spectator.page.getByText("Black won by resignation")).toBeVisible();
  await expect(spectator.page.getByText("Live recording")).toBeHidden();
  await spectator.page.close();
});

test("plain http leads to HTTPS, which records with no WebSocket", async ({ table, browser }) => {
  const { page } = table;
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  // A browser trusts loopback, so it has to be told to treat plain http as it would a network's.
  await page.addInitScript(() => {
    if (location.protocol === "http:") Reflect.deleteProperty(Navigator.prototype, "mediaDevices");
  });
  await page.goto(new URL("/record", page.url()).href);
  await expect(page.getByText("warns you once")).toBeVisible();
  await page.getByRole("link", { name: "Open the secure page" }).click();
  await expect(page).toHaveURL(/^https:.*\/record$/);
  await beginRecording(table);
  const spectator = await spectatorOf(table, browser);

  putBeforeCamera(filmOf("D6,C3,G4", 45), ...Array(300).fill(pictureOf("D6,G4", "C3")));
  await page.reload();
  await spectator.expectRows(rowsWith("D6,G4", "C3"));
  await expect(spectator.status).toContainText("Move 3 of 3");
  await table.expectRows(rowsWith("D6,G4", "C3"));
  expect(sockets).toEqual([]);
  await spectator.page.close();
});

test("a refused camera is tried again, a question answered, and the game counted", async ({
  table,
}) => {
  const { page, status } = table;
  await page.getByRole("link", { name: "Record a game" }).click();
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => {
      Reflect.deleteProperty(navigator.mediaDevices, "getUserMedia");
      return Promise.reject(new DOMException("", "NotAllowedError"));
    };
  });
  await table.press("Start recording");
  await table.confirm("Start the camera");
  await expect(status).toContainText("Allow it in this site’s settings");
  await table.press("Start the camera");
  await expect(status).toContainText("Recording move 1");

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("The camera is off");
  await page.getByRole("link", { name: "Being recorded" }).click();
  putBeforeCamera(pictureOf("D6,G4", "C3"));
  await page.getByRole("link", { name: "Camera and corrections" }).click();
  const question = page.getByRole("region", { name: "Please check" });
  await expect(question).toBeVisible();
  const guess = await status.textContent();
  await question.getByRole("button", { name: "Swap" }).click();
  await expect(question).toBeHidden();
  await expect(status).toContainText(`Move 3: Black played ${guess?.includes("G4") ? "D6" : "G4"}`);

  await table.press("Finish");
  await table.confirm("Finish");
  await expect(page.getByRole("row", { name: "Total" })).toBeInViewport();
});
