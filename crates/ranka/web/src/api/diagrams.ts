import type { Transport } from "./transport";

/** Diagrams of a game or a record. */
export type Diagrams = {};

export function httpDiagrams(_: Transport): Diagrams {
  return {};
}
