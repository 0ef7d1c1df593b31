import { signal } from "@preact/signals";

/** What each game that waits for the player wants, by its id. It shows in the window's title. */
export const calls = signal<ReadonlyMap<string, string>>(new Map());

export function setCall(id: string, call: string | null): void {
  if ((calls.peek().get(id) ?? null) === call) return;
  const others = [...calls.peek()].filter(([other]) => other !== id);
  calls.value = new Map(call === null ? others : [...others, [id, call]]);
}
