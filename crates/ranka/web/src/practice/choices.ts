import { kept } from "../shell/storage";
import type { Sides } from "./guessing";

/** The seconds that autoplay may give each move, slowest first. */
export const PACES = [8, 5, 3, 2, 1.5, 1, 0.7, 0.5, 0.3, 0.15];
export const SIDES: readonly Sides[] = ["black", "white", "both"];

export const choices = kept("practice", (stored) => {
  const { seconds, sides, waits }: Record<string, unknown> = Object(stored);
  return {
    seconds: PACES.find((known) => known === seconds) ?? 1,
    sides: SIDES.find((known) => known === sides) ?? "both",
    /** Autoplay pauses at a comment. */
    waits: waits === true,
  };
});

export function choose(change: Partial<typeof choices.value>): void {
  choices.value = { ...choices.peek(), ...change };
}
