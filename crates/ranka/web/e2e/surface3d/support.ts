/** Runs in Node: opens the harness in a page, and shows states in it. */
import type { Page } from "@playwright/test";
import type { Colour, Point, ScreenPosition, Surface, ViewOptions } from "../../src/board/view";
import { Picture, type Place } from "../board3d/picture";
import { loadHarness, PLAIN } from "../board3d/support";
import type { Shown } from "./harness";

export async function openSurface(
  page: Page,
  surface: Surface,
  options: Partial<ViewOptions> = {},
) {
  await loadHarness(page, new URL("harness.ts", import.meta.url));
  const chosen = { ...PLAIN, farSide: false, ...options };
  await page.evaluate(([surface, options]) => mountBody(surface, options), [
    surface,
    chosen,
  ] as const);
  await show(page, {});
}

export function show(page: Page, shown: Shown, options: Partial<ViewOptions> = {}) {
  return page.evaluate(
    ([shown, options]) => {
      body.put(shown);
      return body.show(null, options);
    },
    [shown, options] as const,
  );
}

export function swapFor(page: Page, surface: Surface) {
  return page.evaluate((surface) => {
    body.surface = surface;
    body.put({});
  }, surface);
}

export async function pictureIn(page: Page): Promise<Picture> {
  return Picture.from(await page.evaluate(() => body.view.settled().then(() => body.pixels())));
}

export async function placeOf(page: Page, point: Point): Promise<ScreenPosition> {
  const place = await page.evaluate((point) => body.view.screenPosition(point), point);
  if (!place) throw new Error(`Point ${point} is out of sight`);
  return place;
}

export function inPicture(page: Page, { x, y }: ScreenPosition): Place {
  const { width, height } = page.viewportSize() ?? { width: 1, height: 1 };
  return [x / width, y / height];
}

export function stonesOn(surface: Surface, stones: Record<Point, Colour>) {
  return surface.positions.map((_, point) => stones[point] ?? null);
}
