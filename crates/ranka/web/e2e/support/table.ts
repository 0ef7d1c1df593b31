import { expect, type Locator, type Page } from "@playwright/test";
import type { GameView } from "../../src/api/generated";
import type { BoardElement } from "../../src/board/Board";
import type { BoardState } from "../../src/board/view";

const COLUMNS = "ABCDEFGHJKLMNOPQRST";

/** The page as a player uses it. */
export class Table {
  readonly page: Page;
  readonly status: Locator;
  private readonly board: Locator;

  constructor(page: Page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.board = page.locator(".board");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: string): Promise<void> {
    return this.button(name).click();
  }

  async confirm(name: string): Promise<void> {
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** The open game as the server has it. */
  async stored(): Promise<GameView> {
    return (await this.page.request.get(this.page.url().replace("/games/", "/api/games/"))).json();
  }

  /** What the board was last told to draw. */
  async shown(): Promise<BoardState> {
    const state = await this.page.waitForFunction(
      () => document.querySelector<BoardElement>(".board")?.state,
    );
    return (await state.jsonValue()) as BoardState;
  }

  async expectRows(rows: string): Promise<void> {
    const drawn = async () => {
      const { stones, grid } = await this.shown();
      const marks = stones.map((stone) => (stone ? { black: "X", white: "O" }[stone] : "."));
      return marks
        .join("")
        .match(new RegExp(`.{${grid.width}}`, "g"))
        ?.join(" ");
    };
    await expect.poll(drawn).toBe(rows);
  }

  async pointOf(at: string): Promise<number> {
    const { width, height } = (await this.shown()).grid;
    return (height - Number(at.slice(1))) * width + COLUMNS.indexOf(at.charAt(0));
  }

  /** A real mouse click where the point is drawn. */
  async click(at: string): Promise<void> {
    const place = await this.board.evaluate(
      (board: BoardElement, point) => board.view?.screenPosition(point),
      await this.pointOf(at),
    );
    if (!place) throw new Error(`${at} is not in sight`);
    await this.page.mouse.click(place.x, place.y);
  }

  /** Plays both sides' moves, waiting for each to be confirmed. */
  async play(moves: string): Promise<void> {
    for (const at of moves.split(" ")) {
      await this.click(at);
      await expect(this.status).toContainText(`played ${at}`);
    }
  }

  /** Fills in the new-game form for two people on a small board, without sending it. */
  async chooseSharedGame(width: number, height: number): Promise<void> {
    await this.press("New");
    await this.page.getByLabel("Other", { exact: true }).check();
    await this.page.getByLabel("Lines across").fill(`${width}`);
    await this.page.getByLabel("Lines down").fill(`${height}`);
    await this.page.getByLabel("A person here").check();
  }

  async start(): Promise<void> {
    await this.confirm("Start game");
    await expect(this.button("Resign")).toBeVisible();
  }
}
