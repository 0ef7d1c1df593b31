import { computed } from "@preact/signals";
import { kept } from "../shell/storage";
import { defaultSettings, type Settings, soundSettings } from "./schema";

/** A narrow window, or a short one that is worked by finger. Asked once, so turning changes nothing. */
const PHONE = "(max-width: 600px), (pointer: coarse) and (max-height: 600px)";

const defaults = defaultSettings(matchMedia(PHONE).matches);

/** Only what the player chose is kept, so the rest goes on following the defaults. */
const chosen = kept("view", soundSettings);

export const settings = computed((): Settings => ({ ...defaults, ...chosen.value }));

export function changeSettings(change: Partial<Settings>): void {
  chosen.value = { ...chosen.value, ...change };
}
