/** Generated pictures of boards, from the `ranka-scenes` program that is built beside `ranka`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "./server";

const SCENES = BINARY.replace(/ranka(\.exe)?$/, "ranka-scenes$1");

function render(command: string, name: string, flags: Record<string, string | number>): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "ranka-scene-"));
  const given = Object.entries(flags).filter(([, value]) => value !== "");
  try {
    const out = join(folder, name);
    execFileSync(SCENES, [command, out, ...given.map(([flag, value]) => `--${flag}=${value}`)]);
    return readFileSync(out);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A JPEG of a 9x9 board. Stones are given as `D4,E5`. */
export const pictureOf = (black = "", white = "") =>
  render("picture", "board.jpg", { size: 9, black, white });

/** MJPEG of the same board: empty, and then after each move, for `hold` frames each. */
export const filmOf = (moves: string, hold: number) =>
  render("frames", "game.mjpeg", { size: 9, moves, hold });

/** A 9x9 position as `Table.expectRows` takes it. */
export function rowsWith(black = "", white = ""): string {
  const markAt = (at: string) => {
    if (black.split(",").includes(at)) return "X";
    return white.split(",").includes(at) ? "O" : ".";
  };
  const rows = [..."987654321"].map((row) =>
    [..."ABCDEFGHJ"].map((column) => markAt(column + row)),
  );
  return rows.map((row) => row.join("")).join(" ");
}

/** The same JPEG, with an EXIF tag that says to turn it a quarter clockwise. */
export function taggedAsTurned(jpeg: Buffer): Buffer {
  const exif = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
}
