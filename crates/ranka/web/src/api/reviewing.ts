import type { Transport } from "./transport";

/** Analysis, and reviews of whole games. */
export type Reviewing = {};

export function httpReviewing(_: Transport): Reviewing {
  return {};
}
