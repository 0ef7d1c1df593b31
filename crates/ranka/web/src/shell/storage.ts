/** Preferences kept by the browser. Storage may be off or full, and the page works without it. */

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
