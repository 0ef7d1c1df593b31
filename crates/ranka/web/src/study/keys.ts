import { useKeys } from "../shell/keys";
import { cycleNumbers } from "./numbers";
import type { Study } from "./study";

const LONG_STEP = 10;

const KEYS: Record<string, (study: Study) => void> = {
  ArrowLeft: (study) => study.step(-1),
  ArrowRight: (study) => study.step(1),
  ArrowUp: (study) => study.cycleVariation(-1),
  ArrowDown: (study) => study.cycleVariation(1),
  PageUp: (study) => study.step(-LONG_STEP),
  PageDown: (study) => study.step(LONG_STEP),
  "#": cycleNumbers,
  Home: (study) => study.seek(0),
  End: (study) => study.seek(Number.POSITIVE_INFINITY),
};

/** The keys work wherever the focus is, and mean the same on the slider, unless a dialog is up. */
export function useStudyKeys(study: Study): void {
  useKeys(({ key }) => {
    KEYS[key]?.(study);
    return key in KEYS;
  });
}
