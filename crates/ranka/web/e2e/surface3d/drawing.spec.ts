import { expect, test } from "@playwright/test";
import { boxWithInnerFin, cube, oddments, pointNear, sphere } from "../../src/surface3d/fixtures";
import type { Shown } from "./harness";
import { inPicture, openSurface, pictureIn, placeOf, show, stonesOn, swapFor } from "./support";

const CUBE = cube(5);
const FRONT = pointNear(CUBE, [0, 0, 1]);

test.use({ viewport: { width: 260, height: 240 } });

test("everything in a state shows at its point, and leaves no trace", async ({ page }) => {
  await openSurface(page, CUBE);
  const [x, y] = inPicture(page, await placeOf(page, FRONT));
  const stones = stonesOn(CUBE, { [FRONT]: "black" });
  const ghost = { point: FRONT, colour: "white", legal: true } as const;
  const changes: [Shown, Shown][] = [
    [{}, { ghost }],
    [{ ghost }, { ghost: { ...ghost, legal: false } }],
    [{}, { cursor: FRONT }],
    [{}, { territory: stones }],
    [{}, { markers: [{ point: FRONT, shape: "triangle", tone: "bad" }] }],
    [{}, { tint: stones.map((stone) => (stone ? 1 : 0)) }],
    [{ stones }, { stones, lastMove: FRONT }],
    [{ stones }, { stones, dead: [FRONT] }],
  ];
  for (const [before, after] of changes) {
    await show(page, before);
    const plain = await pictureIn(page);
    await show(page, after);
    const [atX, atY] = (await pictureIn(page)).findChange(plain);
    expect(Math.hypot(atX - x, atY - y), JSON.stringify(Object.keys(after))).toBeLessThan(0.04);
    await show(page, before);
    expect((await pictureIn(page)).differences(plain)).toBe(0);
  }

  const figures = () => page.evaluate(() => body.view.figures());
  await show(page, { stones, lastMove: FRONT }, { sunTime: 10 });
  const sparse = await figures();
  await show(page, { stones, lastMove: FRONT });
  expect((await figures()).frames).toBe(sparse.frames);
  await show(page, { stones: stones.map(() => "white"), lastMove: FRONT }, { sunTime: 11 });
  expect((await figures()).drawCalls).toBe(sparse.drawCalls);

  // The stones that went with the larger board stood on points that the new one lacks.
  await swapFor(page, oddments());
  await show(page, { cursor: 90, focus: 90, alarms: [[90], []] });
  expect(await page.evaluate(() => body.losses)).toBe(0);

  const buried = boxWithInnerFin();
  const inner = pointNear(buried, [-0.2, 0.2, 0.3]);
  await swapFor(page, buried);
  const bare = await pictureIn(page);
  await show(page, { stones: stonesOn(buried, { [inner]: "black" }) });
  expect(await page.evaluate((point) => body.view.screenPosition(point), inner)).toBeNull();
  const picture = await pictureIn(page);
  expect(picture.brightness(picture.findChange(bare))).toBeLessThan(0.02);
});

test("a stone's shadow moves with the sun, and the near side is bright at every hour", async ({
  page,
}) => {
  await openSurface(page, CUBE);
  const top = pointNear(CUBE, [0, 1, 0]);
  const [middle] = inPicture(page, await placeOf(page, top));
  const faces = await Promise.all(
    (
      [
        [0, 0, 1],
        [0.5, 0.5, 1],
        [-1, 0, 0],
        [-1, 0.5, 0.5],
      ] as const
    ).map((place) => placeOf(page, pointNear(CUBE, place))),
  );
  const cells = [0, 2].map((first) => {
    const [a, b] = faces.slice(first, first + 2);
    if (!a || !b) throw new Error("A cell has two opposite corners");
    return inPicture(page, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  });
  const shadows: number[] = [];
  for (const sunTime of [7, 17, 18.6, 23]) {
    await show(page, {}, { sunTime });
    const empty = await pictureIn(page);
    for (const cell of cells) expect(empty.brightness(cell), `at ${sunTime}`).toBeGreaterThan(0.12);
    if (sunTime > 18) continue;
    await show(page, { stones: stonesOn(CUBE, { [top]: "white" }) });
    const isShaded = ([red, , blue]: readonly number[], pixel: number) =>
      (red ?? 0) < empty.bytes.readUInt8(4 * pixel) - 12 &&
      (blue ?? 0) < empty.bytes.readUInt8(4 * pixel + 2);
    shadows.push((await pictureIn(page)).find(isShaded)[0] - middle);
  }
  // The morning sun is on the right, and the evening sun on the left.
  expect(shadows[0]).toBeLessThan(-0.015);
  expect(shadows[1]).toBeGreaterThan(0.015);

  const still = await page.evaluate((surface) => {
    const bytes = stillOf(surface, 96).getContext("2d")?.getImageData(0, 0, 96, 96).data ?? [];
    const share = (matches: (red: number, blue: number, alpha: number) => boolean) => {
      let count = 0;
      for (let i = 0; i < bytes.length; i += 4) {
        if (matches(bytes[i] ?? 0, bytes[i + 2] ?? 0, bytes[i + 3] ?? 0)) count++;
      }
      return count / 96 ** 2;
    };
    return {
      covered: share((_red, _blue, alpha) => alpha > 127),
      wood: share((red, blue) => red > blue + 50),
      shell: share((_red, blue) => blue > 190),
    };
  }, sphere(5));
  expect(still.covered).toBeCloseTo(Math.PI * 0.45 ** 2, 1);
  expect(still.wood).toBeGreaterThan(0.4);
  expect(still.shell).toBeGreaterThan(0.003);
});

test("a badge follows its point as the board turns, and is hidden on the far side", async ({
  page,
}) => {
  await openSurface(page, CUBE);
  await show(page, { badges: [{ point: FRONT, fill: "#80e0ff", text: "" }] });
  const glass = page.locator(".glass");
  const turned = async (angle: number) => {
    await page.evaluate((angle) => body.view.turn(angle, 0, 0), angle);
    await show(page, { badges: [{ point: FRONT, fill: "#80e0ff", text: "" }] });
  };
  const read = (x: number, y: number, size: number) =>
    glass.evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0, size = 0]) => [
        ...new Set(canvas.getContext("2d")?.getImageData(x, y, size, size).data),
      ],
      [x, y, size],
    );
  for (const angle of [0, 0.3]) {
    await turned(angle);
    const { x, y } = await placeOf(page, FRONT);
    expect(await read(x, y, 1)).toEqual([0x80, 0xe0, 0xff]);
  }
  await turned(Math.PI - 0.3);
  expect(await read(0, 0, 260)).toEqual([0]);
  await show(page, {});
  await expect(glass).toHaveCount(0);
});
