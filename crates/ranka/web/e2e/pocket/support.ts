import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import type { GameView, NewGame } from "../../src/api/generated";
import { test as base, expect, prepare } from "../support/fixtures";
import { Table } from "../support/table";
import { Host } from "./host";

export { expect };

export type Carry = (address: string, init?: RequestInit) => Promise<Response>;

/** The offline app as a player uses it. */
export class PocketTable extends Table {
  /** What the app's workers answer to a request for a server. */
  ask(method: string, path: string, body?: string) {
    return this.page.evaluate(
      async ([method, path, body]) => {
        const { rankaPocket } = globalThis as unknown as { rankaPocket: Carry };
        const reply = await rankaPocket(path, { method, body });
        return reply.text();
      },
      [method, path, body] as const,
    );
  }

  override async stored(): Promise<GameView> {
    return JSON.parse(await this.ask("GET", `/api${new URL(this.page.url()).hash.slice(1)}`));
  }

  override async sitAt(game: NewGame): Promise<void> {
    const { id } = JSON.parse(await this.ask("POST", "/api/games", JSON.stringify(game)));
    await this.page.goto(new URL(`#/games/${id}`, this.page.url()).href);
    await expect(this.button("Resign")).toBeVisible();
  }

  async goHome(): Promise<void> {
    await this.page.getByRole("link", { name: "Ranka", exact: true }).click();
  }
}

export const expectReady = (page: Page) =>
  expect(page.getByText(/^Ready to work offline/)).toBeVisible();

export async function goOffline({ page }: Table, host: Host): Promise<void> {
  await expectReady(page);
  host.isReachable = false;
  await page.context().setOffline(true);
  await page.reload();
}

export const test = base.extend<{ host: Host; pocket: PocketTable }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.stop();
  },

  /** A first visit. */
  pocket: async ({ page, host, settings }, use) => {
    const faults: string[] = [];
    await prepare(page, settings, faults);
    await page.goto(host.address);
    await use(new PocketTable(page));
    expect(faults).toEqual([]);
  },
});

export interface Measurement {
  kernels: string;
  msAPosition: number;
  outputs: number[][];
}

/** The network on the same positions: outside the browser with each instruction set, and in it. */
export async function measure(table: PocketTable, program: string, board: string) {
  const lines = execFileSync(program, [board], { encoding: "utf8", maxBuffer: 1 << 26 });
  const native: Measurement[] = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const browser: Measurement = JSON.parse(await table.ask("GET", `/pocket/measurements/${board}`));
  const expected = native.at(-1)?.outputs.flat() ?? [];
  const gaps = browser.outputs.flat().map((value, at) => Math.abs(value - (expected[at] ?? NaN)));
  return { native, browser, compared: gaps.length, gap: gaps.reduce((a, b) => Math.max(a, b), 0) };
}
