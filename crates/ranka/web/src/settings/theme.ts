import { effect } from "@preact/signals";
import { wantedView } from "../board/choice";
import { settings } from "./settings";

/** Tells the style sheets which theme to use. The e-ink board brings a plain page with it. */
export function followTheme(): void {
  effect(() => {
    const theme = wantedView.value === "plain" ? "plain" : settings.value.theme;
    document.documentElement.dataset.theme = theme;
  });
}
