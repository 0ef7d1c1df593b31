import type { Committed } from "./generated";

/** How each area's part of the HTTP client reaches the server. Failures are `ClientError`s. */
export interface Transport {
  gamePath(id: string): string;
  send(path: string, init?: RequestInit): Promise<Response>;
  json<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T>;
  /** Posts to a game's `what`, and has its watchers expect the event. */
  change(id: string, what: string, body?: object): Promise<Committed>;
}
