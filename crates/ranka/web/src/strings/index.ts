import { en } from "./en";

/** The shape that a translation fills in. */
export type Catalogue = typeof en;

/** Every word that the page shows. */
export const t: Catalogue = en;
