import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../../test-results/frame-times",
  use: { ...tests.use, viewport: { width: 800, height: 600 } },
});
