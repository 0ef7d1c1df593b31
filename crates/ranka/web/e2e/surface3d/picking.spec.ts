import { expect, type Page, test } from "@playwright/test";
import type { Point, ScreenPosition, Surface } from "../../src/board/view";
import { band, cube, knot, torus } from "../../src/surface3d/fixtures";
import { at, distance } from "../../src/surface3d/vec";
import type { Rgb } from "../board3d/picture";
import { cubeSolid, fitPinhole, knotSolid, look, type Solid, torusSolid } from "./reference";
import { inPicture, openSurface, pictureIn, placeOf, show, stonesOn, swapFor } from "./support";

test.use({ viewport: { width: 420, height: 400 } });

/** Each is a turn from the one before: right, up and roll. */
const TURNS = [
  [0, 0, 0],
  [2.1, 0.4, 0.5],
  [0.3, 1.9, 0],
  [-1.2, -2.4, 2],
] as const;

const isGreen = ([red, green]: Rgb) => green > red + 25;
const apart = (a: ScreenPosition, b: ScreenPosition) => Math.hypot(a.x - b.x, a.y - b.y);

function clickAll(page: Page, places: ScreenPosition[]): Promise<(Point | null)[]> {
  return page.evaluate(
    (places) =>
      places.map(({ x, y }) => {
        body.drag([x, y]);
        return body.picks.pop()?.[0] ?? null;
      }),
    places,
  );
}

/** Returns the points that were certainly in sight. */
async function checkView(page: Page, { positions, neighbours }: Surface, solid: Solid) {
  const picture = await pictureIn(page);
  const reported = await page.evaluate(() => body.places());
  const { eye, project } = fitPinhole(positions, reported);
  const places = positions.map(project);
  const verdicts = positions.map((position) => look(solid, eye, position));
  const picks = await clickAll(page, places);
  const faults = verdicts.flatMap(({ seen, entry }, point) => {
    const [place, said, picked = null] = [at(places, point), reported[point], picks[point]];
    const isDrawn = isGreen(picture.colour(inPicture(page, place)));
    const isCrowded = places.some(
      (p, i) => at(verdicts, i).seen !== "hidden" && apart(p, place) < 8,
    );
    const pickedNearEntry = () =>
      picked !== null &&
      entry !== null &&
      at(neighbours, picked).some(
        (next) =>
          distance(at(positions, picked), entry) <
          1.5 * distance(at(positions, picked), at(positions, next)),
      );
    const checks = {
      "is misplaced": said && apart(said, place) > 0.05,
      "is not picked where it is said to be": said && picked !== point,
      "is visible, yet said to be hidden": seen === "visible" && !said,
      "is visible, yet not drawn there": seen === "visible" && !isDrawn,
      "is hidden, yet said to be visible": seen === "hidden" && said,
      "is hidden, yet drawn": seen === "hidden" && isDrawn && !isCrowded,
      "hides behind a pick that is hidden too":
        picked !== null && at(verdicts, picked).seen === "hidden",
      "hides behind a pick far from the wood in front":
        entry && picked !== null && !pickedNearEntry(),
    };
    return Object.entries(checks).flatMap(([fault, found]) => (found ? [`${point} ${fault}`] : []));
  });
  expect(faults).toEqual([]);
  const counted = (seen: string) => verdicts.filter((verdict) => verdict.seen === seen).length;
  expect(counted("doubtful")).toBeLessThan(0.25 * positions.length);
  const covered = picks.filter((_, point) => at(verdicts, point).entry);
  expect(covered.filter((pick) => pick !== null).length).toBeGreaterThan(0.97 * covered.length);
  expect(covered.length).toBeGreaterThan(0.2 * positions.length);
  return [...positions.keys()].filter((point) => at(verdicts, point).seen === "visible");
}

test("every point of a cube, a torus and a knot agrees with a ray cast, from four views", async ({
  page,
}) => {
  await openSurface(page, cube(2));
  for (const [surface, solid] of [
    [knot(), knotSolid],
    [cube(9), cubeSolid],
    [torus(24, 12), torusSolid],
  ] as const) {
    await swapFor(page, surface);
    const points = [...surface.positions.keys()];
    await show(page, { markers: points.map((point) => ({ point, shape: "dot", tone: "good" })) });
    const seen = new Set<Point>();
    for (const turn of TURNS) {
      await page.evaluate(([right, up, roll]) => body.view.turn(right, up, roll), turn);
      for (const point of await checkView(page, surface, solid)) seen.add(point);
    }
    expect(seen.size).toBeGreaterThan(0.75 * points.length);
  }
});

test("a stone on a band is drawn and picked from both sides, all over its face", async ({
  page,
}) => {
  const surface = band();
  await openSurface(page, surface);
  const point = 50;
  const stones = stonesOn(surface, { [point]: "white" });
  await show(page, { stones, focus: point });
  for (const turn of [0, Math.PI]) {
    await page.evaluate((turn) => body.view.turn(turn, 0, 0), turn);
    await show(page, {});
    const empty = await pictureIn(page);
    await show(page, { stones });
    const picture = await pictureIn(page);
    const centre = await placeOf(page, point);
    const square = Array.from({ length: 225 }, (_, i) => ({
      x: centre.x + 2 * (i % 15) - 14,
      y: centre.y + 2 * Math.floor(i / 15) - 14,
    }));
    const onStone = square.filter((place) => {
      const blue = (of: typeof picture) => of.colour(inPicture(page, place))[2];
      return blue(picture) > blue(empty) + 55;
    });
    expect(onStone.length).toBeGreaterThan(15);
    expect(new Set(await clickAll(page, onStone))).toEqual(new Set([point]));
  }
});
