/** What the library is showing. It is still so on coming back from a game. */

import { signal } from "@preact/signals";
import type { LibraryQuery } from "../api/generated";

export const search = signal<LibraryQuery>({});

/** Goes up whenever the games may have changed. */
export const revision = signal(0);

export const FILTERS = ["title", "from", "to", "result", "by", "board"] as const;

export function reloadLibrary(): void {
  revision.value++;
}

/** Goes back to the first page, unless the change is to another. */
export function changeSearch(change: LibraryQuery): void {
  search.value = { ...search.value, offset: undefined, ...change };
}

export function clearSearch(): void {
  search.value = {};
}

/** A date that is still being typed narrows nothing. */
export function asked(typed: LibraryQuery): LibraryQuery {
  const date = (text?: string) => (/\p{Nd}{4}/u.test(text ?? "") ? text : undefined);
  return { ...typed, from: date(typed.from), to: date(typed.to) };
}

export const isNarrowed = (query: LibraryQuery) =>
  Boolean(query.player?.trim()) || FILTERS.some((name) => query[name]);
