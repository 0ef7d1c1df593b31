import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testDir: "e2e",
  // WebGL is drawn in software here, so one browser at a time and patient limits.
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 90_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 800, height: 520 },
    actionTimeout: 90_000,
    reducedMotion: "reduce",
    launchOptions: { executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] },
  },
});
