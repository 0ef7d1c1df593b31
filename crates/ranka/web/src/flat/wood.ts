/** The usual style: a wooden board, with slate and shell stones. */
import { WOOD_INKS } from "../board/writing";
import { grain } from "./grain";
import { centreOf, type Layout, type Place } from "./layout";
import { blankPen, type FlatStone, type Look, type Pen } from "./look";
import { makeSprites, type Sprites } from "./sprites";

const OPACITY = { living: 1, dead: 0.42, ghost: 0.6 };
const BLUE = [28, 100, 245];
const RED = [226, 40, 40];
/** Pixels to a cell in the picture of the tint. Stretched, each cell is even with a soft edge. */
const TINT_DETAIL = 3;

function paintWood(pen: Pen, { wood, ratio, width, height, camera }: Layout): void {
  const rounding = Math.min(8 * ratio, wood.width / 80);
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.beginPath();
  pen.roundRect(wood.x, wood.y, wood.width, wood.height, rounding);
  // A blur is too slow to follow a pinch, and by then little of it is in sight.
  if (camera.zoom === 1) {
    pen.shadowColor = "#24140470";
    pen.shadowBlur = 22 * ratio;
    pen.shadowOffsetY = 7 * ratio;
    pen.fillStyle = "#b98a48";
    pen.fill();
    pen.shadowColor = "transparent";
  }
  pen.clip();
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(grain(), wood.x, wood.y, wood.width, wood.height);
  const light = pen.createLinearGradient(wood.x, wood.y, wood.x + wood.width, wood.y + wood.height);
  light.addColorStop(0, "#fff3d028");
  light.addColorStop(0.5, "#e8b86800");
  light.addColorStop(1, "#8a4c1022");
  pen.fillStyle = light;
  pen.fill();
  const bevel = pen.createLinearGradient(0, wood.y, 0, wood.y + wood.height);
  bevel.addColorStop(0, "#fff0c8a0");
  bevel.addColorStop(1, "#7a461490");
  pen.strokeStyle = bevel;
  pen.lineWidth = 3 * ratio;
  pen.stroke();
  pen.restore();
}

function paintTint(pen: Pen, layout: Layout, values: ArrayLike<number>): void {
  const { cell } = layout;
  const grid = layout.sheet.cells;
  const small = blankPen(grid.width * TINT_DETAIL, grid.height * TINT_DETAIL);
  for (let point = 0; point < grid.width * grid.height; point++) {
    const value = values[point] ?? 0;
    const strength = Math.min(1, Math.abs(value));
    if (!strength) continue;
    // Blue over yellow wood is grey until there is a fair amount of it.
    const opacity = (value > 0 ? 0.72 : 0.62) * strength ** 0.6;
    small.fillStyle = `rgb(${(value > 0 ? BLUE : RED).join(" ")} / ${opacity})`;
    const [x, y] = [point % grid.width, Math.floor(point / grid.width)];
    small.fillRect(x * TINT_DETAIL, y * TINT_DETAIL, TINT_DETAIL, TINT_DETAIL);
  }
  const { x, y } = centreOf(layout, 0);
  pen.drawImage(small.canvas, x - cell / 2, y - cell / 2, grid.width * cell, grid.height * cell);
}

function stamp(pen: Pen, sprite: HTMLCanvasElement | undefined, { x, y }: Place): void {
  if (sprite) pen.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
}

export function woodLook(): Look {
  const backdrop = blankPen(1);
  let backdropShows = "";
  let sprites: Sprites | undefined;

  function ground(pen: Pen, layout: Layout) {
    const { wood, width, height, ratio } = layout;
    const shows = JSON.stringify([wood, width, height, ratio]);
    if (shows !== backdropShows) {
      const { canvas } = backdrop;
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      paintWood(backdrop, layout);
      backdropShows = shows;
    }
    pen.clearRect(0, 0, width, height);
    pen.drawImage(backdrop.canvas, 0, 0);
  }

  function stones(pen: Pen, layout: Layout, all: readonly FlatStone[]) {
    const { cell, line } = layout;
    if (sprites?.cell !== cell || sprites.line !== line) sprites = makeSprites(cell, line);
    // All the shadows first, so that none falls on a stone.
    for (const { cell: at, kind } of all) {
      if (kind === "living") stamp(pen, sprites.shadow, centreOf(layout, at));
    }
    for (const { point, cell: at, colour, kind } of all) {
      const variants = sprites.stones[colour];
      pen.globalAlpha = OPACITY[kind];
      stamp(pen, variants[point % variants.length], centreOf(layout, at));
    }
    pen.globalAlpha = 1;
  }

  function dim(pen: Pen, { wood }: Layout) {
    pen.globalCompositeOperation = "source-atop";
    pen.globalAlpha = 0.38;
    pen.drawImage(backdrop.canvas, 0, 0);
    pen.globalAlpha = 1;
    pen.fillStyle = "#5a341020";
    pen.fillRect(wood.x, wood.y, wood.width, wood.height);
  }

  return {
    ink: "#3b2810",
    lettering: { colour: "#5a3d16", weight: 500, strip: "#e9c488ee" },
    owners: { black: "#17140f", white: "#fbf9f3" },
    ...WOOD_INKS,
    ground,
    tint: paintTint,
    stones,
    dim,
  };
}
