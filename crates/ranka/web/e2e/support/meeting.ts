/** People who meet online, each at a table of their own. */
import { expect } from "@playwright/test";
import type { NewGame } from "../../src/api/generated";
import type { Table } from "./table";

/** Makes a challenge without going through the form, sits down to it, and gives its link. */
export async function challenge(table: Table, name: string, game: NewGame): Promise<string> {
  const { page } = table;
  const site = (path: string) => new URL(path, page.url()).href;
  await page.request.put(site("/api/me"), { data: { name } });
  const made = await page.request.post(site("/api/games"), { data: { online: {}, ...game } });
  await page.goto(site(`/games/${(await made.json()).id}`));
  await expect(table.status).toContainText("Waiting for an opponent");
  return page.url();
}

export async function accept(table: Table, name: string): Promise<void> {
  await table.page.getByLabel("Your name").fill(name);
  await table.press("Accept");
  await expect(table.button("Resign")).toBeVisible();
}

/** Plays the moves in turn, `first` first, and waits until both have seen each. */
export async function alternate(first: Table, second: Table, moves: string): Promise<void> {
  for (const [index, at] of moves.split(" ").entries()) {
    const mover = index % 2 === 0 ? first : second;
    await mover.board.focus();
    await mover.page.keyboard.type(`${at}\n`);
    const played = new RegExp(`played (point )?${at}\\b`);
    for (const { status } of [first, second]) await expect(status).toContainText(played);
  }
}

export const chatOf = ({ page }: Table) => page.getByRole("region", { name: "Messages" });

export async function say({ page }: Table, text: string): Promise<void> {
  const field = page.getByRole("textbox", { name: "Message" });
  await field.fill(text);
  await field.press("Enter");
}
