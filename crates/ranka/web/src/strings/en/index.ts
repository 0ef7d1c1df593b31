import { aids } from "./aids";
import { board } from "./board";
import { camera } from "./camera";
import { clock } from "./clock";
import { diagram } from "./diagram";
import { game } from "./game";
import { learn } from "./learn";
import { library } from "./library";
import { links } from "./links";
import { networks } from "./networks";
import { online } from "./online";
import { pictures } from "./pictures";
import { pocket } from "./pocket";
import { practice } from "./practice";
import { review } from "./review";
import { settings } from "./settings";
import { shell } from "./shell";
import { study } from "./study";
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
  ...library,
  ...study,
  ...review,
  ...practice,
  ...diagram,
  ...learn,
  ...settings,
  ...surfaces,
  ...surfaceView,
  ...pictures,
  ...camera,
  ...links,
  ...clock,
  ...online,
  ...networks,
  ...pocket,
};
