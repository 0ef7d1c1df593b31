/** Edits that are not saved yet, kept by the browser so that closing the page loses none. */
import type { Edited } from "../api/generated";
import type { Unsaved } from "./overlay";

export interface Entry extends Unsaved {
  token: string;
  /** For a comment, the text that it replaces. */
  was?: string;
  /** Someone else has edited the record since this was made. */
  crossed?: boolean;
  /** Once it is sent, the `seq` that it was sent against. It does not change while this is set. */
  after?: number;
  reply?: Edited;
}

export interface Unsent {
  entries: Entry[];
  /** Comments that could not be saved. */
  rescued: string[];
  /** The `seq` of the last edit seen. */
  last: number;
}

/** Plain http has no `randomUUID`. */
export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

/** Each page keeps its own, since several may be open on one record. */
const PAGE = newToken();

const prefixOf = (id: string) => `ranka.unsent.${id}.`;

export function keepUnsent(id: string, unsent: Unsent): void {
  const key = prefixOf(id) + PAGE;
  try {
    if (unsent.entries.length + unsent.rescued.length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(unsent));
  } catch {
    // They last until the page closes, which it then asks about.
  }
}

function isSound(stored: Partial<Unsent> | null): stored is Unsent {
  const { entries, rescued } = stored ?? {};
  return (
    Array.isArray(entries) &&
    entries.every((entry) => typeof entry?.edit?.type === "string") &&
    Array.isArray(rescued)
  );
}

/** Takes over what other pages have left. One that is still open sends the same tokens. */
export function adoptUnsent(id: string): Unsent[] {
  const found: Unsent[] = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(id)))) {
      const text = localStorage.getItem(key) ?? "null";
      localStorage.removeItem(key);
      const stored = JSON.parse(text);
      if (isSound(stored)) found.push(stored);
    }
  } catch {
    // Storage is off, or holds something else.
  }
  return found;
}
