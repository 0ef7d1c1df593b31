import { effect } from "@preact/signals";
import { preferredView } from "../board/choice";
import { settings } from "./settings";

/** Tells the style sheets which theme to use. The e-ink board brings a plain page with it. */
export function followTheme(): void {
  effect(() => {
    const theme = preferredView.value === "plain" ? "plain" : settings.value.theme;
    document.documentElement.dataset.theme = theme;
  });
}
