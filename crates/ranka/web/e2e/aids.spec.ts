import type { MarkerShape } from "../src/board/view";
import { expect, test } from "./support/fixtures";
import type { Table } from "./support/table";

const turnOn = (table: Table, label: string) =>
  table.inSettings((sheet) => sheet.getByLabel(label, { exact: true }).check());

const notes = ({ page }: Table) => page.locator(".aid-notes");

async function hover(table: Table, at: string) {
  const { x, y } = await table.placeOf(at);
  await table.page.mouse.move(x, y);
}

async function expectMarks(table: Table, shape: MarkerShape, names: string) {
  const points = await Promise.all(names.match(/\w+/g)?.map((at) => table.pointOf(at)) ?? []);
  const marked = async () =>
    new Set((await table.shown()).markers?.flatMap((m) => (m.shape === shape ? [m.point] : [])));
  await expect.poll(marked).toEqual(new Set(points));
}

async function expectTint(table: Table, at: string, sign: number) {
  const point = await table.pointOf(at);
  await expect.poll(async () => Math.sign((await table.shown()).tint?.[point] ?? NaN)).toBe(sign);
}

test("the control map follows the game, previews a stone and is remembered", async ({
  page,
  table,
}) => {
  await table.sitAt({ board: "9" });
  await table.play("C3 G7");
  await table.press("Control");
  await expectTint(table, "C4", 1);
  await expectTint(table, "H5", -1);

  await hover(table, "H4");
  await expectTint(table, "H5", 1);
  await expect(notes(table)).toContainText("A stone at H4 would turn");
  await table.button("Undo").hover();
  await expectTint(table, "H5", -1);

  await page.reload();
  await expectTint(table, "G6", -1);
  await table.press("Undo");
  await expectTint(table, "G6", 1);
  await table.press("Control");
  await expectTint(table, "G6", NaN);
});

test("liberties, ataris and forbidden points each have a switch", async ({ table }) => {
  await table.sitAt({ board: "5" });
  await table.play("A2 E5 B1 E4 D5");
  await hover(table, "E4");
  expect((await table.shown()).markers ?? []).toEqual([]);

  await turnOn(table, "Liberties");
  await hover(table, "E4");
  await expectMarks(table, "dot", "D4 E3");
  await expect(notes(table)).toContainText("These 2 stones share 2 liberties.");
  await hover(table, "C1");
  await expectMarks(table, "dot", "C2 D1");

  await turnOn(table, "Forbidden points");
  await expectMarks(table, "cross", "A1");
  await hover(table, "A1");
  await expect(notes(table)).toContainText("would have no liberties");

  await table.play("B5 D4");
  await expect(notes(table)).not.toContainText("atari");
  await turnOn(table, "Atari warnings");
  await expectMarks(table, "triangle", "E5 E4");
  await expect(notes(table)).toContainText("are in atari: their last liberty is E3.");
  await table.play("E3");
  await expectMarks(table, "triangle", "");
});

test("a record shows living groups and an estimate at each of its nodes", async ({
  page,
  table,
}) => {
  await table.open({ "eyes.sgf": "(;SZ[9]KM[0.5]AB[ah:dh][di]AW[ag:eg][eh][ei];B[bi])" });
  await turnOn(table, "Eyes and living groups");
  await table.press("Estimate");
  await expect(page.locator(".estimate")).toContainText(/Black [\d.]+.*White [\d.]+/);
  await expectMarks(table, "ring", "");

  await page.keyboard.press("ArrowRight");
  await expectMarks(table, "ring", "A1 C1");
  await expectMarks(table, "dot", "A2 B2 C2 D2 B1 D1");
  await table.inSettings((sheet) => sheet.getByLabel("Eyes and living groups").uncheck());
  const eye = await table.pointOf("A1");
  await expect.poll(async () => (await table.shown()).territory?.[eye]).toBe("black");
});

test("a hint marks a legal move, for that turn only", async ({ table }) => {
  await table.sitAt({ board: "9" });
  await table.press("Hint");
  await expect(notes(table)).toContainText("Try");
  const at = /Try (\w+)/.exec(await notes(table).innerText())?.[1] ?? "";
  await expectMarks(table, "square", at);
  await table.play(at);
  await expectMarks(table, "square", "");
  await table.inSettings((sheet) => sheet.getByLabel("Hint button").uncheck());
  await expect(table.button("Hint")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a tap on a stone shows its liberties, and the board holds still", async ({ table }) => {
    await table.sitAt({ board: "9" });
    await table.play("A1");
    await turnOn(table, "Liberties");
    const before = await table.board.boundingBox();
    await table.tap("A1");
    await expectMarks(table, "dot", "A2 B1");
    await expect(notes(table)).toContainText("This stone has 2 liberties.");
    expect(await table.board.boundingBox()).toEqual(before);
  });
});
