/** Straight-grained kaya, as a picture to stretch over the board. */
import { blankPen } from "./look";

/** The grain runs down the board, so it needs far fewer rows than columns. */
const [WIDTH, HEIGHT] = [1400, 96];
const RINGS = 120;
const PALE = [236, 198, 130] as const;
const DARK = [196, 142, 72] as const;

function hash(x: number, y: number): number {
  let bits = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x7feb352d);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1, a different run of it for each `salt`. */
function noise(at: number, salt: number): number {
  const whole = Math.floor(at);
  const part = at - whole;
  const from = hash(whole, salt);
  return from + (hash(whole + 1, salt) - from) * part * part * (3 - 2 * part);
}

function darkness(u: number, v: number, column: number): number {
  const across = u + 0.006 * noise(1.6 * v + 2.2 * u, 1) + 0.0012 * noise(5 * v + 9 * u, 2);
  const age = RINGS * across + 7 * noise(7 * across, 3) + 1.2 * noise(31 * across, 4);
  const year = Math.floor(age);
  // A year's wood darkens slowly through the summer, and the next begins pale.
  const season = age - year;
  const ring = season ** 3 * Math.min(1, 7 * (1 - season)) * (0.35 + 0.65 * hash(year, 5));
  const fibre = noise(14 * v + 50 * hash(column, 6), column + 7);
  return 0.4 * ring + 0.24 * noise(6 * across + 0.3 * v, 8) + 0.07 * fibre + 0.06 * v;
}

let made: HTMLCanvasElement | undefined;

export function grain(): HTMLCanvasElement {
  if (made) return made;
  const pen = blankPen(WIDTH, HEIGHT);
  const picture = pen.createImageData(WIDTH, HEIGHT);
  const { data } = picture;
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const dark = darkness(x / WIDTH, y / HEIGHT, x);
      data[at++] = PALE[0] + (DARK[0] - PALE[0]) * dark;
      data[at++] = PALE[1] + (DARK[1] - PALE[1]) * dark;
      data[at++] = PALE[2] + (DARK[2] - PALE[2]) * dark;
      data[at++] = 255;
    }
  }
  pen.putImageData(picture, 0, 0);
  made = pen.canvas;
  return made;
}
