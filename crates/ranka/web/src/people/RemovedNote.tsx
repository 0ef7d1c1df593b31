import { t } from "../strings";
import { useMe } from "./me";

/** Tells a guest whom the host has removed, and shows nothing to anyone else. */
export function RemovedNote() {
  return useMe()?.removed ? <p class="warnings">{t.you.removed}</p> : null;
}
