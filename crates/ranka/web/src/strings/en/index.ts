import { board } from "./board";
import { game } from "./game";
import { records } from "./records";
import { shell } from "./shell";

/**
 * One file for each area, whose top-level keys no other file uses. A phrase is a whole string or a
 * function, never pieces joined by the caller.
 */
export const en = {
  ...shell,
  ...board,
  ...game,
  ...records,
};
