/** Who this browser is. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { client } from "../api";
import type { Me } from "../api/generated";

/** Null until the server has said. */
export const me = signal<Me | null>(null);

export async function loadMe(): Promise<Me> {
  const before = me.peek();
  const loaded = await client.me();
  // A name that was saved meanwhile is newer than this answer.
  if (me.peek() === before) me.value = loaded;
  return loaded;
}

/** Asks afresh when the calling screen opens, and again whenever `occasion` changes. */
export function useMe(occasion?: unknown): Me | null {
  // Whatever needs the answer asks again, and shows why it fails.
  useEffect(() => void loadMe().catch(() => {}), [occasion]);
  return me.value;
}
