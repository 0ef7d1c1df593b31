import { signal } from "@preact/signals";
import type { VNode } from "preact";

/** The one open dialog. */
export const dialog = signal<VNode | null>(null);

export function openDialog(make: (onClose: () => void) => VNode): void {
  const opened = make(() => {
    if (dialog.value === opened) dialog.value = null;
  });
  dialog.value = opened;
}
