import { aids } from "./aids";
import { board } from "./board";
import { camera } from "./camera";
import { clock } from "./clock";
import { game } from "./game";
import { learn } from "./learn";
import { links } from "./links";
import { online } from "./online";
import { pictures } from "./pictures";
import { records } from "./records";
import { settings } from "./settings";
import { shell } from "./shell";
import { surfaces } from "./surfaces";
import { surfaceView } from "./surfaceView";

/**
 * One file for each area, whose top-level keys no other file uses. A phrase is a whole string or a
 * function, never pieces joined by the caller.
 */
export const en = {
  ...shell,
  ...board,
  ...aids,
  ...game,
  ...records,
  ...learn,
  ...settings,
  ...surfaces,
  ...surfaceView,
  ...pictures,
  ...camera,
  ...links,
  ...clock,
  ...online,
};
