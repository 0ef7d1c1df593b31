/** The settings, the clock and the browser's preferences, as a view wants them. */
import { computed, effect, signal } from "@preact/signals";
import { settings } from "../settings/settings";
import { recall, remember } from "../shell/storage";
import { wants3d } from "./choice";
import { activeSource } from "./stage";
import { sunTime } from "./sun-clock";
import type { ViewOptions } from "./view";

const TICK_MS = 1000;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const reducedMotion = signal(stillness.matches);
stillness.addEventListener("change", () => {
  reducedMotion.value = stillness.matches;
});

const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});

/** Kept for the life of the browser's tab, so that reloading does not bring back the morning. */
function sittingDown(): Date {
  const { since } = recall("sitting", { since: Date.now() }, "sessionStorage");
  const time = since > 0 && since <= Date.now() ? since : Date.now();
  remember("sitting", { since: time }, "sessionStorage");
  return new Date(time);
}

const since = sittingDown();
const now = signal(new Date());

/** In a record, the day passes with its moves rather than with the reader's time. */
const sunMode = computed(() => {
  const { sun } = settings.value;
  return sun === "passing" && activeSource.value?.stepping ? "moves" : sun;
});

const ticking = computed(
  () => !hidden.value && wants3d.value && ["passing", "local"].includes(sunMode.value),
);

effect(() => {
  if (!ticking.value) return;
  const tick = () => {
    now.value = new Date();
  };
  tick();
  const timer = setInterval(tick, TICK_MS);
  return () => clearInterval(timer);
});

export const viewOptions = computed((): ViewOptions => {
  const { quality, offTrue, coordinates, sound, farSide, fixedTime } = settings.value;
  const move = activeSource.value?.move?.value ?? 0;
  return {
    quality,
    offTrue,
    coordinates,
    sound,
    farSide,
    sunTime: sunTime({ mode: sunMode.value, now: now.value, since, move, fixedTime }),
    reducedMotion: reducedMotion.value,
  };
});
