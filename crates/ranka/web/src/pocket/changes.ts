/** Tells this tab and the others when a game changes, and keeps the time that its clock goes by. */

const tabs = new BroadcastChannel("ranka");
const listeners = new EventTarget();

let uptimeAtStart = 0;

/** The milliseconds for which the app has ever been open, so that no clock runs while it is shut. */
export const uptime = () => Math.round(uptimeAtStart + performance.now());

/** Moves the uptime on to this, if it is behind. */
export function passTime(to: number): void {
  uptimeAtStart = Math.max(uptimeAtStart, to - performance.now());
}

export function wake(id: string): void {
  listeners.dispatchEvent(new Event(id));
}

export function announce(id: string): void {
  wake(id);
  tabs.postMessage({ id, at: uptime() });
}

tabs.onmessage = ({ data }: MessageEvent<{ id: string; at: number }>) => {
  passTime(data.at);
  wake(data.id);
};

export function nextChange(id: string, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => listeners.addEventListener(id, resolve, { signal }));
}
