import type { BoardElement } from "../src/board/Board";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";

const optionsOf = (table: Table) => table.board.evaluate((board: BoardElement) => board.options);

test.describe("the sun", () => {
  test.use({
    settings: { board: "3d", sun: "passing" },
    viewport: { width: 420, height: 240 },
    timezoneId: "Asia/Tokyo",
  });

  test("follows each of its four clocks, and rests in a hidden tab", async ({ table }) => {
    const { page } = table;
    const sun = async () => (await optionsOf(table))?.sunTime;
    const choose = (label: string) =>
      table.inSettings((sheet) => sheet.getByLabel("Sun").selectOption({ label }));
    const hide = (hidden: boolean) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    const setTime = (time: string) => page.clock.setFixedTime(`2020-05-01T${time}+09:00`);

    await page.clock.install();
    await setTime("20:00");
    await table.sitAt({ board: "3" });
    await table.expectView("3d");
    await expect.poll(sun).toBe(8.5);
    await setTime("20:15");
    await expect.poll(sun).toBe(14.5);

    await hide(true);
    await setTime("20:30");
    await page.clock.runFor(5000);
    expect(await sun()).toBe(14.5);
    await hide(false);
    expect(await sun()).toBe(20.5);

    await setTime("06:45");
    await choose("Local time");
    await expect.poll(sun).toBe(6.75);

    await choose("One step a move");
    await table.play("B2 A1");
    expect(await sun()).toBeCloseTo(8.6);

    await choose("Fixed");
    await table.inSettings((sheet) => sheet.getByLabel("Time of day").fill("17.25"));
    await table.play("C3");
    expect(await sun()).toBe(17.25);
  });

  test("moves with the steps through a record, and the picture follows", async ({ table }) => {
    const { page } = table;
    await table.open({ "long.sgf": `(;SZ[3]${";B[];W[]".repeat(125)})` });
    await table.expectView("3d");
    const blue = () =>
      table.board.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
        const pen = new OffscreenCanvas(16, 16).getContext("2d");
        pen?.drawImage(canvas, 0, 0, 16, 16);
        const levels = pen?.getImageData(0, 0, 16, 16).data ?? new Uint8ClampedArray();
        return levels.reduce((sum, level, at) => sum + (at % 4 === 2 ? level : 0), 0) / 256;
      });
    await expect(table.board.locator("canvas")).toHaveCSS("opacity", "1");
    expect((await optionsOf(table))?.sunTime).toBe(8.5);
    const morning = await blue();
    await page.keyboard.press("End");
    await expect.poll(async () => (await optionsOf(table))?.sunTime).toBe(21);
    await expect.poll(blue).toBeLessThan(0.8 * morning);
  });

  test("quality, off-true stones and reduced motion reach the view", async ({ table }) => {
    const { page } = table;
    await table.expectView("3d");
    await table.inSettings(async (sheet) => {
      await sheet.getByLabel("Stones slightly off true").uncheck();
      await sheet.getByLabel("Picture quality").selectOption("low");
    });
    const chosen = { offTrue: false, quality: "low", reducedMotion: true };
    expect(await optionsOf(table)).toMatchObject(chosen);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await expect.poll(() => optionsOf(table)).toMatchObject({ reducedMotion: false });
  });
});

test("the theme follows the system until one is chosen, and choices are kept", async ({
  table,
}) => {
  const { page } = table;
  const [light, dark] = ["rgb(248, 243, 233)", "rgb(32, 28, 24)"];
  const expectPaper = (colour: string) =>
    expect(page.locator("body")).toHaveCSS("background-color", colour);
  await expectPaper(light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectPaper(dark);
  await table.inSettings(async (sheet) => {
    await sheet.getByLabel("Light").check();
    await sheet.getByLabel("Coordinates").uncheck();
  });
  await page.reload();
  await expectPaper(light);
  await expect.poll(() => optionsOf(table)).toMatchObject({ coordinates: false });

  await page.emulateMedia({ colorScheme: "light" });
  await table.inSettings((sheet) => sheet.getByLabel("Dark").check());
  await expectPaper(dark);
  await table.inSettings((sheet) => sheet.getByLabel("E-ink").check());
  await table.expectView("plain");
  await expectPaper("rgb(255, 255, 255)");
});

test("each damaged setting falls back to its default, and the rest are kept", async ({ table }) => {
  const { page } = table;
  async function visitWith(view: string, tabs: string) {
    await page.evaluate((stored) => Object.assign(localStorage, stored) && null, {
      "ranka.view": view,
      "ranka.tabs": tabs,
    });
    await page.reload();
    await table.expectView("flat");
    await expect(table.button("Play now")).toBeVisible();
  }
  await page.setViewportSize({ width: 390, height: 700 });
  const damaged = { board: "round", quality: "best", sun: "fixed", fixedTime: 99, sound: false };
  await visitWith(JSON.stringify(damaged), '[null, {"id": 7}]');
  expect(await optionsOf(table)).toMatchObject({ quality: "auto", sunTime: 9.5, sound: false });
  await visitWith('{"sound": fal', "{");
  expect(await optionsOf(table)).toMatchObject({ quality: "auto", sound: true });
});
