import { computed, effect, signal } from "@preact/signals";
import { keyboardPoint } from "./aim";
import { shownState } from "./stage";
import type { Point } from "./view";

const latest = signal<Point | null>(null);

/** The point to keep in sight: the screen's or the keyboard's cursor, whichever moved last. */
export const focus = computed(() => latest.value);

computed(() => shownState.value?.focus ?? null).subscribe((point) => {
  latest.value = point;
});

effect(() => {
  if (keyboardPoint.value !== null) latest.value = keyboardPoint.value;
});
