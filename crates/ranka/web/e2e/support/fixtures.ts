import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import type { Settings } from "../../src/settings/schema";
import { Server } from "./server";
import { Table } from "./table";

/** The flat board, because 3D is drawn in software here. */
export const FRUGAL: Partial<Settings> = {
  board: "flat",
  quality: "lowest",
  sun: "fixed",
  sound: false,
};

interface Fixtures {
  /** What the browser has stored at the first visit, over frugal ones; with null, nothing. */
  settings: Partial<Settings> | null;
  /** More for the command line of `ranka serve`. */
  flags: string;
  server: Server;
  table: Table;
  /** Opens another browser, with no cookies and at no address yet. */
  stranger(options?: BrowserContextOptions): Promise<Table>;
}

/** Any uncaught error or breach of the page's policy is a fault, and fails the test. */
export async function prepare(page: Page, settings: Fixtures["settings"], faults: string[]) {
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  if (!settings) return;
  await page.addInitScript(
    (stored) => {
      if (!localStorage.getItem("ranka.view")) localStorage.setItem("ranka.view", stored);
    },
    JSON.stringify({ ...FRUGAL, ...settings }),
  );
}

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],
  flags: ["", { option: true }],

  server: async ({ flags }, use) => {
    const server = new Server(flags.split(" ").filter(Boolean));
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
  },

  /** The host's first visit. */
  table: async ({ page, server, settings }, use) => {
    const faults: string[] = [];
    await prepare(page, settings, faults);
    await page.goto(server.hostLink);
    await use(new Table(page));
    expect(faults).toEqual([]);
  },

  stranger: async ({ browser, settings }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    await use(async (options) => {
      const page = await (await browser.newContext(options)).newPage();
      pages.push(page);
      await prepare(page, settings, faults);
      return new Table(page);
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },
});

export { expect };
