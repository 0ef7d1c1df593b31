import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Scan } from "../src/api/generated";
import { touch } from "./support/fingers";
import { expect, test } from "./support/fixtures";
import { pictureOf, rowsWith, taggedAsTurned } from "./support/scenes";
import type { Table } from "./support/table";
import { expectUsable } from "./support/usable";

const column = (letter: string, rows = "123456789") => [...rows].map((row) => letter + row).join();
const [BLACK, WHITE] = ["C3,D7,G4", "E5,G7"];

async function choose({ page }: Table, buffer: Buffer, name = "board.jpg") {
  await page.getByLabel("Choose a photo").setInputFiles({ name, mimeType: "", buffer });
}

/** Touches a point where the straightened photo shows it. */
async function tapPhoto(table: Table, at: string) {
  const point = await table.pointOf(at);
  const { x, y } = await table.page.locator(".viewer svg").evaluate((svg: SVGSVGElement, point) => {
    const margin = (svg.viewBox.baseVal.width - 8) / 2;
    const place = new DOMPoint(margin + (point % 9), margin + Math.floor(point / 9));
    return place.matrixTransform(svg.getScreenCTM() ?? undefined).toJSON();
  }, point);
  await table.page.touchscreen.tap(x, y);
}

/** Whatever the reader makes of the picture, these points are its doubts. */
async function doubt(page: Page, doubtful: number[]) {
  await page.route("**/api/scans*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), doubtful } });
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a photo is corrected and counted, and no correction is lost", async ({ table }) => {
    const { page, status } = table;
    await page.getByRole("link", { name: "Read a photo" }).click();
    await expect(page.getByLabel("Take a photo")).toHaveAttribute("capture", "environment");
    await expectUsable(page);
    await doubt(page, [4]);
    await choose(table, pictureOf(column("E", "12345678"), column("F", "12345678")));
    await expect(status).toContainText("1 point to check");
    await expectUsable(page);

    await table.press("Check");
    await expect(status).toContainText("What is on E9?");
    await table.press("Black");
    await expect(status).toContainText("No points in doubt");
    for (const at of ["F9", "F9", "A1"]) await tapPhoto(table, at);
    await table.expectRows(rowsWith(`${column("E")},A1`, column("F")));
    await table.press("Undo");
    const corrected = rowsWith(column("E"), column("F"));
    await table.expectRows(corrected);

    await table.press("Count");
    await expect(page.getByLabel("Komi")).toHaveValue("6.5");
    await page.getByLabel("Komi").fill("0.5");
    await page.getByLabel("Prisoners White holds").fill("3");
    await expectUsable(page);
    await table.confirm("Count");
    await expect(status).toContainText("Counting");
    await expect(page.getByRole("row", { name: "Total" })).toHaveText(/36\s*30\.5/);

    await page.goBack();
    await page.reload();
    await expect(table.button("Undo")).toBeEnabled();
    await table.expectRows(corrected);
  });

  test("corners are dragged by finger where no board was found", async ({ table, server }) => {
    const { page, status } = table;
    const picture = pictureOf(BLACK, WHITE);
    const scans = `${server.origin}/api/scans`;
    const truth: Scan = await (await page.request.post(scans, { data: picture })).json();
    await page.goto(`${server.origin}/photo`);
    // The reader is shown a bare table at first, and the picture only along with corners.
    const bare = await page.screenshot({ clip: { x: 0, y: 0, width: 16, height: 4 } });
    await page.route(/\/api\/scans\??$/, async (route) =>
      route.fulfill({ response: await route.fetch({ postData: bare }) }),
    );
    await choose(table, picture);
    await expect(status).toContainText("Mark the corners");
    await expectUsable(page);

    const frame = await page.locator(".viewer .frame").boundingBox();
    for (const [index, [x, y]] of truth.corners.entries()) {
      const handle = await table.button(`Corner ${index + 1}`).boundingBox();
      if (!frame || !handle) throw new Error("The corners are not on show");
      const scale = frame.width / truth.width;
      const from = { x: handle.x + handle.width / 2, y: handle.y + handle.height / 2 };
      await touch(page, [from], [{ x: frame.x + x * scale, y: frame.y + y * scale }]);
    }
    await table.button("Corner 1").press("ArrowLeft");
    await expect(page.locator(".magnifier")).toBeVisible();
    await page.getByRole("combobox", { name: "Board" }).selectOption("9");
    await table.press("Read the board");
    await table.expectRows(rowsWith(BLACK, WHITE));

    await tapPhoto(table, "A9");
    await table.press("Corners");
    await server.kill();
    await table.press("Read the board");
    await expect(status).toContainText("not answering");
    await server.start();
    await table.press("Read the board");
    await expect(table.button("Undo")).toBeEnabled();
    await table.expectRows(rowsWith(`${BLACK},A9`, WHITE));
  });
});

test("a pasted photo stands as EXIF says, and is saved and played on", async ({ table }) => {
  const { page, status } = table;
  const paste = (name: string, file: Buffer) =>
    page.evaluate(
      ({ name, bytes }) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      { name, bytes: [...file] },
    );
  await expect(table.button("Play now")).toBeVisible();
  await table.shown();
  await paste("image", taggedAsTurned(pictureOf(BLACK, WHITE)));
  await table.expectRows(rowsWith("C7,G6,D3", "E5,G3"));
  for (let turn = 0; turn < 3; turn++) await table.press("Rotate");
  await table.expectRows(rowsWith(BLACK, WHITE));

  await paste("IMG_1.HEIC", Buffer.from("\0\0\0\x18ftypheic and no more"));
  await expect(page.getByRole("dialog")).toContainText("save the photo as a JPEG");
  await table.confirm("Close");

  await page.keyboard.type("a1");
  await page.keyboard.press("Enter");
  await table.expectRows(rowsWith(`${BLACK},A1`, WHITE));
  await table.press("Save");
  await page.getByLabel("Name").fill("Club night");
  const downloading = page.waitForEvent("download");
  await table.confirm("Save");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("Club night.sgf");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/AB(\[..\])*\[ai\]/);

  await table.press("Play on");
  await page.getByRole("group", { name: "Who plays next" }).getByLabel("White").check();
  await table.confirm("Play on");
  await expect(status).toContainText("Move 1: White played");
});
