import type { Transport } from "./transport";

/** Changing a record, and giving a review to others. */
export type Editing = {};

export function httpEditing(_: Transport): Editing {
  return {};
}
