import { useEffect } from "preact/hooks";
import type { Study } from "./study";

const LONG_STEP = 10;

const KEYS: Record<string, (study: Study) => void> = {
  ArrowLeft: (study) => study.step(-1),
  ArrowRight: (study) => study.step(1),
  ArrowUp: (study) => study.cycleVariation(-1),
  ArrowDown: (study) => study.cycleVariation(1),
  PageUp: (study) => study.step(-LONG_STEP),
  PageDown: (study) => study.step(LONG_STEP),
  Home: (study) => study.seek(0),
  End: (study) => study.seek(Number.POSITIVE_INFINITY),
};

const scrolls = (target: EventTarget | null) =>
  target instanceof HTMLElement &&
  target.matches(".panel-body") &&
  target.scrollHeight > target.clientHeight;

/** The keys work wherever the focus is, and mean the same on the slider, unless a dialog is up. */
export function useStudyKeys(study: Study): void {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const action = KEYS[event.key];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      if (document.querySelector("dialog[open]")) return;
      // With the focus on a long comment, the vertical keys scroll it.
      if (/(Up|Down)$/.test(event.key) && scrolls(event.target)) return;
      event.preventDefault();
      action(study);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [study]);
}
