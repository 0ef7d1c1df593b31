/** Preferences kept by the browser. Storage may be off or full, and the page works without it. */
import { effect, type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

/** The saved fields of `key` laid over `defaults`, leaving out any of another type. */
export function recall<T extends object>(key: string, defaults: T, area: Area = "localStorage"): T {
  try {
    const saved = JSON.parse(globalThis[area].getItem(`ranka.${key}`) ?? "{}");
    const fields = Object.entries(defaults).map(([name, fallback]) => [
      name,
      typeof saved[name] === typeof fallback ? saved[name] : fallback,
    ]);
    return Object.fromEntries(fields);
  } catch {
    return defaults;
  }
}

export function remember(key: string, value: object, area: Area = "localStorage"): void {
  try {
    globalThis[area].setItem(`ranka.${key}`, JSON.stringify(value));
  } catch {
    // The preference lasts until the page closes.
  }
}

/**
 * A signal that outlasts the page, and is the same in every window. `read` makes a value of
 * whatever was stored, which may be anything at all, or undefined.
 */
export function kept<T extends object>(key: string, read: (stored: unknown) => T): Signal<T> {
  function load(): T {
    try {
      return read(JSON.parse(localStorage.getItem(`ranka.${key}`) ?? "null") ?? undefined);
    } catch {
      return read(undefined);
    }
  }
  let loaded = load();
  const value = signal(loaded);
  effect(() => {
    if (value.value !== loaded) remember(key, value.value);
  });
  addEventListener("storage", (event) => {
    if (event.key !== `ranka.${key}`) return;
    loaded = load();
    value.value = loaded;
  });
  return value;
}
