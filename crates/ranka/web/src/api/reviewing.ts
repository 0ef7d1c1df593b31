import type { Place } from "./client";
import type { Analysis, Judgement, Opened, Review, ReviewRequest } from "./generated";
import type { Transport } from "./transport";

/** Names are of points, or "pass". Without an `engine` it is Ranka's own. */
export interface Attempt {
  /** The move to judge in place of the node's own. */
  at?: string;
  /** The move to measure it against in place of the engine's choice. */
  against?: string;
  engine?: string;
}

/** Analysis, and reviews of whole games. An answer carries the `seq` of the game that it describes. */
export interface Reviewing {
  analysis(place: Place, visits: number, engine?: string): Promise<Analysis>;
  judgement(place: Place, attempt?: Attempt): Promise<Judgement>;
  /** Does one batch of work, or with no `visits` none. The reply's notes are its only memory. */
  review(id: string, request: ReviewRequest, signal?: AbortSignal): Promise<Review>;
  /** Makes a new record in the library, with the review written into it. */
  saveReview(id: string, request: ReviewRequest): Promise<Opened>;
}

export function httpReviewing({ gamePath, json }: Transport): Reviewing {
  function ask<T>(what: string, { id, node, signal }: Place, more: object): Promise<T> {
    const given = Object.entries({ node, ...more }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
    return json("GET", `${gamePath(id)}/${what}?${query}`, undefined, signal);
  }
  return {
    analysis: (place, visits, engine) => ask("analysis", place, { visits, engine }),
    judgement: (place, attempt = {}) => ask("judgement", place, attempt),
    review: (id, request, signal) => json("POST", `${gamePath(id)}/review`, request, signal),
    saveReview: (id, request) => json("POST", `${gamePath(id)}/review/record`, request),
  };
}
