/** Which view of the board is wanted. */
import { batch, computed, signal } from "@preact/signals";
import type { Settings } from "../settings/schema";
import { changeSettings, settings } from "../settings/settings";
import { notify } from "../shell/notices";
import { shownState } from "./stage";

export type ViewKind = "3d" | "surface" | "flat" | "plain";

/** The 3D board has failed. The setting is left alone, so the next visit tries it again. */
const failed = signal(false);

export const flatView = computed(() => (settings.value.plain ? "plain" : "flat"));

/** The view for a board that can be drawn in every way. */
export const preferredView = computed(() =>
  settings.value.board === "3d" && !failed.value ? "3d" : flatView.value,
);

export const canLieFlat = computed(() => !shownState.value || !!shownState.value.grid);

export const isSurface = computed(() => !!shownState.value?.surface);

/** The view for the board on show. */
export const wantedView = computed((): ViewKind => {
  const preferred = preferredView.value;
  return isSurface.value && (preferred === "3d" || !canLieFlat.value) ? "surface" : preferred;
});

export const wants3d = computed(() => wantedView.value === "3d" || wantedView.value === "surface");

export function chooseBoard(board: Settings["board"]): void {
  batch(() => {
    failed.value = false;
    changeSettings({ board });
  });
}

export function switchBoard(): void {
  if (canLieFlat.value) chooseBoard(wants3d.value ? "flat" : "3d");
}

export function fallBackToFlat(why: string): void {
  failed.value = true;
  notify(why);
}
