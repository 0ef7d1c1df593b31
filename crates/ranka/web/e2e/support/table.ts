import { expect, type Locator, type Page } from "@playwright/test";
import type { GameView, NewGame } from "../../src/api/generated";
import type { BoardElement } from "../../src/board/Board";
import type { ViewKind } from "../../src/board/choice";
import type { ScreenPosition, ScreenState } from "../../src/board/view";

const COLUMNS = "ABCDEFGHJKLMNOPQRST";

/** The page as a player uses it. */
export class Table {
  readonly page: Page;
  readonly status: Locator;
  readonly board: Locator;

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
  async shown(): Promise<ScreenState> {
    const state = await this.page.waitForFunction(
      () => document.querySelector<BoardElement>(".board")?.state,
    );
    return (await state.jsonValue()) as ScreenState;
  }

  async expectRows(rows: string): Promise<void> {
    const drawn = async () => {
      const { stones, grid } = await this.shown();
      const marks = stones.map((stone) => (stone ? { black: "X", white: "O" }[stone] : "."));
      return marks
        .join("")
        .match(new RegExp(`.{${grid?.width}}`, "g"))
        ?.join(" ");
    };
    await expect.poll(drawn).toBe(rows);
  }

  async pointOf(at: string): Promise<number> {
    const { grid, surface } = await this.shown();
    if (surface) return Number(at);
    return (grid.height - Number(at.slice(1))) * grid.width + COLUMNS.indexOf(at.charAt(0));
  }

  expectView(kind: ViewKind): Promise<void> {
    return expect(this.board).toHaveAttribute("data-view", kind);
  }

  async placeOf(at: string): Promise<ScreenPosition> {
    const place = await this.board.evaluate(
      (board: BoardElement, point) => board.view?.screenPosition(point),
      await this.pointOf(at),
    );
    if (!place) throw new Error(`${at} is not in sight`);
    return place;
  }

  /** A real mouse click where the point is drawn. */
  async click(at: string): Promise<void> {
    const { x, y } = await this.placeOf(at);
    await this.page.mouse.click(x, y);
  }

  async tap(at: string): Promise<void> {
    const { x, y } = await this.placeOf(at);
    await this.page.touchscreen.tap(x, y);
  }

  /** Sits down to a new game without going through the form. */
  async sitAt(game: NewGame): Promise<void> {
    const site = (path: string) => new URL(path, this.page.url()).href;
    const { id } = await (await this.page.request.post(site("/api/games"), { data: game })).json();
    await this.page.goto(site(`/games/${id}`));
    await expect(this.button("Resign")).toBeVisible();
  }

  /** Opens records, given as each file's name and text. */
  async open(files: Record<string, string>): Promise<void> {
    const chosen = Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    await this.page.locator("nav input[type=file]").setInputFiles(chosen);
    await expect(this.status).toContainText("Move 0 of");
  }

  /** From the next load on, the browser offers no WebGL. */
  async withholdWebGl(): Promise<void> {
    await this.page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      Object.assign(HTMLCanvasElement.prototype, {
        getContext(this: HTMLCanvasElement, kind: string, settings: unknown) {
          return kind.startsWith("webgl") ? null : getContext.call(this, kind, settings);
        },
      });
    });
  }

  /** Drops a file on the board, as from the desktop. */
  async drop(name: string, text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.board.dispatchEvent("dragenter", { dataTransfer });
    await expect(this.page.getByText("Drop an SGF file, a photo or a 3D model")).toBeVisible();
    await this.board.dispatchEvent("drop", { dataTransfer });
  }

  /** Opens the settings, makes some changes there, and closes them. */
  async inSettings(change: (sheet: Locator) => Promise<unknown>): Promise<void> {
    await this.press("Settings");
    await change(this.page.getByRole("dialog"));
    await this.confirm("Close");
  }

  /** Plays both sides' moves, waiting for each to be confirmed. */
  async play(moves: string): Promise<void> {
    for (const at of moves.split(" ")) {
      await this.click(at);
      await expect(this.status).toContainText(new RegExp(`played (point )?${at}\\b`));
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
