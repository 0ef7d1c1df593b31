import { expect, type Page, test } from "@playwright/test";
import type { BoardState } from "../../src/board/view";
import { cornerDots, locateGrid, Picture } from "./picture";
import { fullBoard, gridOf, openBoard, position, show } from "./support";

const GRID = gridOf(7);
const BEFORE_CAPTURE = position(GRID, { 0: "white", 1: "black" });
const AFTER_CAPTURE: BoardState = {
  ...position(GRID, { 1: "black", 7: "black" }),
  lastMove: 7,
  prisoners: { black: 1, white: 0 },
};

test.use({ viewport: { width: 440, height: 260 } });

const figures = (page: Page) => page.evaluate(() => board.view.figures());

async function framesDuring(page: Page, action: () => Promise<unknown>): Promise<number> {
  const before = (await figures(page)).frames;
  await action();
  return (await figures(page)).frames - before;
}

test("draw calls do not grow with the stones", async ({ page }) => {
  await openBoard(page, { ...position(gridOf(19), { 0: "black" }), lastMove: 0 });
  const withOne = (await figures(page)).drawCalls;
  const prisoners = { black: 300, white: 40 };
  await show(page, { ...fullBoard(gridOf(19)), lastMove: 0, prisoners }, { sunTime: 10 });
  expect(withOne).toBeGreaterThan(0);
  expect((await figures(page)).drawCalls).toBe(withOne);
});

test("nothing is drawn while nothing changes, or while hidden", async ({ page }) => {
  await openBoard(page, BEFORE_CAPTURE);
  const idle = await framesDuring(page, async () => {
    await show(page, BEFORE_CAPTURE, { sunTime: 12 });
    await page.waitForTimeout(500);
  });
  expect(idle).toBe(0);

  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  const hidden = await framesDuring(page, async () => {
    await page.evaluate((state) => board.view.setState(state), AFTER_CAPTURE);
    await page.waitForTimeout(500);
  });
  expect(hidden).toBe(0);
  expect(await framesDuring(page, () => setHidden(false).then(() => show(page, null)))).toBe(1);
});

test("a picture drawn in patches equals one drawn whole", async ({ page }) => {
  await openBoard(page, BEFORE_CAPTURE, { quality: "low", sunTime: 6.1, offTrue: true });
  const first = await Picture.of(page);
  const changes: Partial<BoardState>[] = [
    { ghost: { point: 30, colour: "white", legal: false } },
    { ghost: null, cursor: 48 },
    position(GRID, { 0: "white", 1: "black", 22: "white", 25: "white" }),
    { dead: [22], lastMove: 25 },
    { tint: position(GRID).stones.map((_, point) => (point === 38 ? -1 : 0)) },
    { prisoners: { black: 3, white: 0 } },
  ];
  let state = BEFORE_CAPTURE;
  for (const change of changes) {
    state = { ...state, ...change };
    await show(page, state);
  }
  const patched = await Picture.of(page);
  await show(page, null, { sunTime: 12 });
  await show(page, null, { sunTime: 6.1 });
  expect(patched.differences(first, 3)).toBeGreaterThan(500);
  expect(patched.differences(await Picture.of(page), 3)).toBe(0);
});

test("a capture travels to the lid, or under reduced motion is simply there", async ({ page }) => {
  await openBoard(page, BEFORE_CAPTURE, { quality: "low", sound: true });
  expect(await framesDuring(page, () => show(page, AFTER_CAPTURE))).toBe(1);
  const arrived = await Picture.of(page);
  await show(page, { ...AFTER_CAPTURE, prisoners: { black: 0, white: 0 } });
  expect(arrived.differences(await Picture.of(page), 60)).toBeGreaterThan(40);

  await show(page, BEFORE_CAPTURE, { reducedMotion: false });
  // The page's clock moves a fifth of a second a frame, however slowly frames come.
  await page.evaluate(() => {
    const start = performance.now();
    performance.now = () => start + 200 * board.view.figures().frames;
  });
  expect(await framesDuring(page, () => show(page, AFTER_CAPTURE))).toBeGreaterThan(3);
  expect(arrived.differences(await Picture.of(page), 3)).toBe(0);
});

test("each overlay shows on its own point", async ({ page }) => {
  const plain = { ...position(GRID, { 24: "black" }), markers: cornerDots(GRID) };
  await openBoard(page, plain);
  const bare = await Picture.of(page);
  const project = locateGrid(bare, GRID);
  const only = <T>(value: T, otherwise: T) =>
    plain.stones.map((_, at) => (at === 22 ? value : otherwise));
  const shapes = ["ring", "dot", "triangle", "square", "cross"] as const;
  const overlays: [number, Partial<BoardState>][] = [
    [3, { lastMove: 24 }],
    [3, { dead: [24] }],
    [1, { ghost: { point: 22, colour: "white", legal: true } }],
    [1, { ghost: { point: 22, colour: "white", legal: false } }],
    [1, { territory: only("white", null) }],
    [1, { cursor: 22 }],
    [1, { tint: only(1, 0) }],
    [1, { tint: only(-1, 0) }],
    ...shapes.map((shape): [number, Partial<BoardState>] => [
      1,
      { markers: [...plain.markers, { point: 22, shape, tone: "neutral" }] },
    ]),
  ];
  const seen = [bare];
  for (const [column, overlay] of overlays) {
    await show(page, { ...plain, ...overlay });
    const picture = await Picture.of(page);
    for (const other of seen) expect(picture.differences(other, 25)).toBeGreaterThan(8);
    seen.push(picture);
    const [x, y] = picture.findChange(bare);
    const [wantedX, wantedY] = project(column, 3);
    const cell = project(column + 1, 3)[0] - wantedX;
    expect(Math.abs(x - wantedX)).toBeLessThan(0.3 * cell);
    expect((Math.abs(y - wantedY) * picture.height) / picture.width).toBeLessThan(0.3 * cell);
  }
});

test("a software renderer starts low, and a lost context is reported once", async ({ page }) => {
  await openBoard(page, BEFORE_CAPTURE, { quality: "auto" });
  const renderer = await page.evaluate(() => {
    const gl = board.canvas.getContext("webgl2");
    const info = gl?.getExtension("WEBGL_debug_renderer_info");
    return String(info && gl?.getParameter(info.UNMASKED_RENDERER_WEBGL));
  });
  expect((await figures(page)).tier).toBe(renderer.includes("SwiftShader") ? "low" : "medium");

  await page.evaluate(() => {
    board.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await expect.poll(() => page.evaluate(() => board.losses)).toBe(1);
  await show(page, AFTER_CAPTURE);
  await page.evaluate(() => board.view.dispose());
  await expect(page.locator("canvas")).toHaveCount(0);
  expect(await page.evaluate(() => board.losses)).toBe(1);
});
