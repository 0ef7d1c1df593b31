import type { BoardState, MarkerShape, Tone } from "../../src/board/view";
import { expect, test } from "../support/fixtures";
import { brightness, type Picture, type Pixel, pictureOf, position } from "./pixels";

const [BLACK, WHITE, EMPTY, FAR] = [6, 8, 16, 24];
const BASE = position(5, 5, { [BLACK]: "black", [WHITE]: "white" });
const SHAPES: MarkerShape[] = ["ring", "dot", "triangle", "square", "cross"];

const only = <T>(point: number, value: T, others: T) =>
  BASE.stones.map((_, index) => (index === point ? value : others));
const marker = (point: number, shape: MarkerShape, tone: Tone = "neutral") => ({
  markers: [{ point, shape, tone }],
});

/** Each overlay, and the one point that it is put on. */
const OVERLAYS: [name: string, point: number, overlay: Partial<BoardState>][] = [
  ["last move on black", BLACK, { lastMove: BLACK }],
  ["last move on white", WHITE, { lastMove: WHITE }],
  ["dead black", BLACK, { dead: [BLACK] }],
  ["dead white", WHITE, { dead: [WHITE] }],
  ["black ghost", EMPTY, { ghost: { point: EMPTY, colour: "black", legal: true } }],
  ["white ghost", EMPTY, { ghost: { point: EMPTY, colour: "white", legal: true } }],
  ["refused ghost", EMPTY, { ghost: { point: EMPTY, colour: "black", legal: false } }],
  ["black territory", EMPTY, { territory: only(EMPTY, "black", null) }],
  ["white territory", EMPTY, { territory: only(EMPTY, "white", null) }],
  ["Black's control", EMPTY, { tint: only(EMPTY, 1, 0) }],
  ["Black's slight control", EMPTY, { tint: only(EMPTY, 0.15, 0) }],
  ["White's control", EMPTY, { tint: only(EMPTY, -1, 0) }],
  ["cursor", EMPTY, { cursor: EMPTY }],
  ["marker on black", BLACK, marker(BLACK, "triangle")],
  ...SHAPES.map((shape): (typeof OVERLAYS)[number] => [shape, EMPTY, marker(EMPTY, shape)]),
];

/** The share of a cell's pixels that differ plainly between two pictures. */
function difference(a: Picture, b: Picture, point: number): number {
  const others = b.around(point);
  const differs = (pixel: Pixel, index: number) =>
    pixel.some((level, channel) => Math.abs(level - (others[index]?.[channel] ?? 0)) > 20);
  return a.around(point).filter(differs).length / others.length;
}

for (const plain of [false, true]) {
  test.describe(plain ? "in the e-ink style" : "on wood", () => {
    test.use({ settings: { plain }, viewport: { width: 600, height: 340 } });

    test("each overlay shows at its point alone, and looks like no other", async ({ table }) => {
      const bare = await pictureOf(table, BASE);
      const seen: [name: string, point: number, picture: Picture][] = [];
      for (const [name, point, overlay] of OVERLAYS) {
        const picture = await pictureOf(table, { ...BASE, ...overlay });
        expect(difference(picture, bare, point), name).toBeGreaterThan(0.01);
        expect(difference(picture, bare, FAR), name).toBe(0);
        for (const [other, , drawn] of seen.filter(([, at]) => at === point)) {
          expect(difference(picture, drawn, point), `${name}, ${other}`).toBeGreaterThan(0.01);
        }
        if (plain) expect([...new Set(picture.data)].sort(), name).toEqual([0, 255]);
        seen.push([name, point, picture]);
      }
    });
  });
}

test("control is blue for Black and red for White, and tones have their colours", async ({
  table,
}) => {
  const tint = [0, 1, 0.3, 0, -0.3, -1];
  const picture = await pictureOf(table, { ...position(6, 2), tint });
  const blueness = ([red, , blue]: Pixel) => blue - red;
  const redness = ([red, green]: Pixel) => red - green;
  const at = (point: number) => picture.near(point, -0.2, 0.2);
  expect(blueness(at(1))).toBeGreaterThan(80);
  expect(blueness(at(1))).toBeGreaterThan(blueness(at(2)) + 40);
  expect(blueness(at(2))).toBeGreaterThan(blueness(at(3)) + 40);
  expect(redness(at(5))).toBeGreaterThan(redness(at(4)) + 25);
  expect(redness(at(4))).toBeGreaterThan(redness(at(3)) + 25);

  for (const [channel, tone] of (["bad", "good", "info"] as const).entries()) {
    const marked = await pictureOf(table, { ...BASE, ...marker(EMPTY, "dot", tone) });
    const pixel = marked.near(EMPTY);
    expect(pixel.indexOf(Math.max(...pixel)), tone).toBe(channel);
  }
});

test("stones are antialiased, and the white ones outlined", async ({ table }) => {
  const picture = await pictureOf(table, BASE);
  expect(brightness(picture.near(BLACK))).toBeLessThan(80);
  expect(brightness(picture.near(WHITE))).toBeGreaterThan(230);
  // Up and to the left, away from the shadow and the lines.
  const levels = (point: number, least: number, most: number) =>
    Array.from({ length: 40 * 40 }, (_, index) => {
      const radius = least + ((most - least) * (index % 40)) / 40;
      const angle = 0.3 + Math.floor(index / 40) / 40;
      return brightness(picture.near(point, -radius * Math.cos(angle), -radius * Math.sin(angle)));
    });
  const wood = Math.min(...levels(WHITE, 0.55, 0.58));
  expect(Math.min(...levels(WHITE, 0.44, 0.5))).toBeLessThan(wood - 35);
  const blends = levels(BLACK, 0.45, 0.52).filter((level) => level > 70 && level < wood - 40);
  expect(new Set(blends).size).toBeGreaterThan(4);
});

test("nothing is drawn while nothing changes", async ({ table }) => {
  const { page } = table;
  await page.clock.install();
  await page.reload();
  await table.inSettings(() => page.getByLabel("Sound of the stones").check());
  await pictureOf(table);
  const rubOut = (canvas: HTMLCanvasElement) => canvas.getContext("2d")?.reset();
  await table.board.locator("canvas").evaluate(rubOut);
  await page.clock.runFor(10_000);
  expect((await pictureOf(table)).data.some(Boolean)).toBe(false);
});
