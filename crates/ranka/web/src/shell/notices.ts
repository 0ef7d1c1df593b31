import { effect, signal } from "@preact/signals";
import { describeError } from "../api/errors";

export interface Notice {
  readonly text: string;
  readonly tone: "plain" | "error";
}

/** A message over the board that goes away by itself. */
export const notice = signal<Notice | null>(null);

/** A message that stays for as long as its cause does. */
export const lastingNotice = signal<string | null>(null);

let timer: ReturnType<typeof setTimeout> | undefined;
let stopWatching: (() => void) | undefined;

export function notify(text: string, tone: Notice["tone"] = "plain"): void {
  stopWatching?.();
  notice.value = { text, tone };
  clearTimeout(timer);
  timer = setTimeout(dismissNotice, tone === "error" ? 8000 : 4500);
}

/** A notice that also goes as soon as it is no longer true. */
export function notifyWhile(text: string, holds: () => boolean): void {
  notify(text);
  stopWatching = effect(() => {
    if (!holds()) dismissNotice();
  });
}

export function notifyError(error: unknown): void {
  notify(describeError(error), "error");
}

export function dismissNotice(): void {
  stopWatching?.();
  notice.value = null;
}
