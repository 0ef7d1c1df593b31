/** What the Review tab shows, and whose opinion it is. */
import { computed, signal } from "@preact/signals";
import { client } from "../api";
import type { EngineInfo, GameView } from "../api/generated";
import { recall, remember } from "../shell/storage";

/** An empty `engine` is Ranka's own. */
const AT_FIRST = { engine: "", live: true, territory: false };

const kept = signal(recall("analysis", AT_FIRST));

export const choices = computed(() => kept.value);

export function choose(change: Partial<typeof AT_FIRST>): void {
  kept.value = { ...kept.value, ...change };
  remember("analysis", kept.value);
}

/** Null until the server has been asked. */
const named = signal<readonly EngineInfo[] | null>(null);

export async function learnEngines(): Promise<void> {
  // Without the list, Ranka's own engine is still there.
  named.value = await client.engines().catch(() => named.peek() ?? []);
}

/** Outside engines know only flat boards. */
export const enginesFor = (game: GameView) => (game.board.surface ? [] : (named.value ?? []));

/** The outside engine to ask; undefined for Ranka's own, and null while that is not known. */
export function analyserFor(game: GameView): string | undefined | null {
  const { engine } = kept.value;
  if (engine && named.value === null) return null;
  return enginesFor(game).find(({ name }) => name === engine)?.name;
}
