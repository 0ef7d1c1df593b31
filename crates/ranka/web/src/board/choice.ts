/** Which view of the board is wanted. */
import { batch, computed, signal } from "@preact/signals";
import type { Settings } from "../settings/schema";
import { changeSettings, settings } from "../settings/settings";
import { notify } from "../shell/notices";

export type ViewKind = "3d" | "flat" | "plain";

/** The 3D board has failed. The setting is left alone, so the next visit tries it again. */
const failed = signal(false);

export const flatView = computed((): ViewKind => (settings.value.plain ? "plain" : "flat"));

export const wantedView = computed(
  (): ViewKind => (settings.value.board === "3d" && !failed.value ? "3d" : flatView.value),
);

export function chooseBoard(board: Settings["board"]): void {
  batch(() => {
    failed.value = false;
    changeSettings({ board });
  });
}

export function switchBoard(): void {
  chooseBoard(wantedView.value === "3d" ? "flat" : "3d");
}

export function fallBackToFlat(why: string): void {
  failed.value = true;
  notify(why);
}
