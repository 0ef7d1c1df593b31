/** The notes of the latest reviews, kept by the browser. */
import { recall, remember } from "../shell/storage";

/** The storage holds about five million characters, and a review of 250 moves takes 30,000. */
const MOST_CHARACTERS = 1_500_000;

export interface Shelved {
  /** The game's id and the engine's name. */
  readonly key: string;
  readonly notes: string[];
  /** The visits that it aims at. */
  readonly visits: number;
  /** It was under way, and goes on when it is next opened. */
  readonly running: boolean;
}

function isSound(item: Partial<Shelved> | null): item is Shelved {
  const hasNotes = Array.isArray(item?.notes) && item.notes.every((n) => typeof n === "string");
  return hasNotes && Number.isInteger(item?.visits);
}

function all(): Shelved[] {
  const { list } = recall("reviews", { list: [] });
  return Array.isArray(list) ? list.filter(isSound) : [];
}

export const shelved = (key: string) => all().find((item) => item.key === key);

export function shelve(item: Shelved): void {
  let characters = 0;
  const fits = ({ notes }: Shelved) => {
    characters += notes.join().length;
    return characters <= MOST_CHARACTERS;
  };
  const others = all().filter(({ key }) => key !== item.key);
  remember("reviews", { list: [item, ...others].filter(fits) });
}
