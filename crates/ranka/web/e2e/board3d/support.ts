/** Runs in Node: opens the harness in a page, and builds states to show in it. */
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { build } from "vite";
import type { BoardState, Colour, Grid, ViewOptions } from "../../src/board/view";
import type {} from "./harness";

const bundles = new Map<string, ReturnType<typeof bundle>>();

async function bundle(entry: string) {
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "harness" } },
  });
  const [result] = [built].flat();
  if (!result || !("output" in result)) throw new Error("Vite built no harness");
  return result.output;
}

const PAGE = `<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0; height: 100vh; overflow: hidden">`;

/** Opens an empty page, and runs a harness in it. */
export async function loadHarness(page: Page, harness: URL): Promise<void> {
  const entry = fileURLToPath(harness);
  const files = bundles.get(entry) ?? bundle(entry);
  bundles.set(entry, files);
  await page.setContent(PAGE);
  for (const file of await files) {
    if (file.type === "chunk") await page.addScriptTag({ content: file.code });
    else await page.addStyleTag({ content: String(file.source) });
  }
}

export const PLAIN: Partial<ViewOptions> = {
  quality: "lowest",
  sunTime: 12,
  offTrue: false,
  coordinates: false,
  reducedMotion: true,
  sound: false,
};

export async function openBoard(page: Page, state: BoardState, options: Partial<ViewOptions> = {}) {
  await loadHarness(page, new URL("harness.ts", import.meta.url));
  await page.evaluate((options) => mount(options), { ...PLAIN, ...options });
  await show(page, state);
}

export function show(page: Page, state: BoardState | null, options: Partial<ViewOptions> = {}) {
  return page.evaluate(([state, options]) => board.show(state, options), [state, options] as const);
}

export function gridOf(width: number, height = width): Grid {
  const lines = width === 19 && height === 19 ? [3, 9, 15] : [];
  return { width, height, starPoints: lines.flatMap((y) => lines.map((x) => y * width + x)) };
}

export function position(grid: Grid, stones: Record<number, Colour> = {}): BoardState {
  const length = grid.width * grid.height;
  return { grid, stones: Array.from({ length }, (_, point) => stones[point] ?? null) };
}

export function fullBoard(grid: Grid): BoardState {
  const stones = position(grid).stones.map((_, point) => (point % 2 ? "white" : "black"));
  return { grid, stones };
}
