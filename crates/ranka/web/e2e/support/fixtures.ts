import { test as base, expect } from "@playwright/test";
import { Server } from "./server";
import { Table } from "./table";

export const test = base.extend<{ server: Server; table: Table }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this
  server: async ({}, use) => {
    const server = new Server();
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
  },

  /** The host's first visit. Any uncaught error or breach of the page's policy fails the test. */
  table: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await page.addInitScript(() => {
      localStorage.setItem("ranka.view", JSON.stringify({ quality: "lowest", sound: false }));
    });
    await page.goto(server.hostLink);
    await use(new Table(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
