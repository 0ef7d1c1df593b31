import { computed, signal } from "@preact/signals";
import { recall, remember } from "../shell/storage";
import { LESSONS } from "./lessons";

/** Lessons are kept by name, so that a new one does not shift the others. */
const kept = signal(recall("learn", { at: "", passed: "" }));

function keep(change: Partial<typeof kept.value>): void {
  kept.value = { ...kept.value, ...change };
  remember("learn", kept.value);
}

const FINALE = "finale";

/** An index in `LESSONS`, or their number once they are over. */
export const step = computed(() => {
  const found = LESSONS.findIndex(({ name }) => name === kept.value.at);
  return kept.value.at === FINALE ? LESSONS.length : Math.max(found, 0);
});

export const goTo = (index: number) => keep({ at: LESSONS[index]?.name ?? FINALE });

export const hasPassed = (name: string) => kept.value.passed.split(" ").includes(name);

export function pass(name: string): void {
  if (!hasPassed(name)) keep({ passed: `${kept.value.passed} ${name}`.trim() });
}
