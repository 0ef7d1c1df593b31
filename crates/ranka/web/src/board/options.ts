import { computed, signal } from "@preact/signals";
import { recall, remember } from "../shell/storage";
import { DEFAULT_VIEW_OPTIONS, type ViewOptions } from "./view";

type Preferences = Pick<ViewOptions, "quality" | "offTrue" | "coordinates" | "sound">;

const { quality, offTrue, coordinates, sound } = DEFAULT_VIEW_OPTIONS;
const preferences = signal<Preferences>(recall("view", { quality, offTrue, coordinates, sound }));

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  remember("view", preferences.value);
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const reducedMotion = signal(stillness.matches);
stillness.addEventListener("change", () => {
  reducedMotion.value = stillness.matches;
});

export const viewOptions = computed<ViewOptions>(() => ({
  ...DEFAULT_VIEW_OPTIONS,
  ...preferences.value,
  reducedMotion: reducedMotion.value,
}));
