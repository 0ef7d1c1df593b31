/** Has the browser keep the app's files, and notices a newer release. */
import { signal } from "@preact/signals";

/** `unkept` is where there is no service worker: on plain http, and in some private windows. */
export const readiness = signal<"fetching" | "ready" | "unkept">("fetching");

/** A newer release, fetched whole. It takes over when the app has been closed, or when told to. */
export const update = signal<ServiceWorker | null>(null);

export async function install(): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("sw.js").catch(() => workers.getRegistration());
  if (!registration) {
    readiness.value = "unkept";
    return;
  }
  function look() {
    if (!registration) return;
    const { installing, waiting, active } = registration;
    installing?.addEventListener("statechange", look);
    waiting?.addEventListener("statechange", look);
    update.value = active && waiting;
    readiness.value = active ? "ready" : installing || waiting ? "fetching" : "unkept";
  }
  registration.addEventListener("updatefound", look);
  look();
  // An app on a phone's home screen may stay open for weeks.
  const retry = () =>
    readiness.peek() === "unkept" ? install() : registration.update().catch(() => {});
  document.onvisibilitychange = () => document.hidden || retry();
  globalThis.ononline = retry;
}

/** Reloads into the newer release. False if another window is open, which may hold a game. */
export function applyUpdate(worker: ServiceWorker): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
  worker.postMessage("take-over", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<boolean>) => resolve(data);
  });
}
