import { test as base, expect } from "@playwright/test";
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

  /** The host's first visit. Any uncaught error or breach of the page's policy fails the test. */
  table: async ({ page, server, settings }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    if (settings) {
      await page.addInitScript(
        (stored) => {
          if (!localStorage.getItem("ranka.view")) localStorage.setItem("ranka.view", stored);
        },
        JSON.stringify({ ...FRUGAL, ...settings }),
      );
    }
    await page.goto(server.hostLink);
    await use(new Table(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
