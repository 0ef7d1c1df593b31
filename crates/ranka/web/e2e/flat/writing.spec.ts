import { expect, test } from "../support/fixtures";
import { brightness, type Picture, pictureOf, position } from "./pixels";

const [BLACK, WHITE, EMPTY] = [6, 8, 17];
const BASE = position(5, 5, { [BLACK]: "black", [WHITE]: "white" });

for (const plain of [false, true]) {
  test.describe(plain ? "in the e-ink style" : "on wood", () => {
    test.use({ settings: { plain }, viewport: { width: 600, height: 340 } });

    test("labels stand out, and lines and the last move's mark give way to them", async ({
      table,
    }) => {
      const bare = await pictureOf(table, BASE);
      const labels = [BLACK, WHITE, EMPTY].map((point) => ({ point, text: "I" }));
      const written = await pictureOf(table, { ...BASE, labels });
      const level = (picture: Picture, point: number, across = 0) =>
        brightness(picture.near(point, across));
      expect(level(written, BLACK)).toBeGreaterThan(200);
      expect(level(written, WHITE)).toBeLessThan(60);
      expect(level(bare, EMPTY, 0.3)).toBeLessThan(90);
      expect(level(written, EMPTY, 0.3)).toBeGreaterThan(140);
      const latest = await pictureOf(table, { ...BASE, labels, lastMove: BLACK });
      expect(latest.around(BLACK)).toEqual(written.around(BLACK));

      const drawn = await pictureOf(table, {
        ...BASE,
        badges: [{ point: EMPTY, fill: "#80e0ff", text: "" }],
        lines: [{ from: 15, to: 21, arrow: true }],
      });
      expect(drawn.near(EMPTY)).toEqual(plain ? [255, 255, 255] : [0x80, 0xe0, 0xff]);
      expect(brightness(drawn.near(15, 0.5, 0.5))).toBeLessThan(60);
    });
  });
}
