/** Frames to the server, one at a time. */

const FRAME_MS = 200;
const RETRY_MS = 1000;
/** A line that has gone dead gives no error of its own for minutes. */
const PATIENCE_MS = 20_000;

export interface Pump<Reply> {
  /** Takes a frame and sends it; null when the camera has none to give. */
  send(signal: AbortSignal): Promise<Reply | null>;
  answered(reply: Reply): void;
  failed(error: unknown): void;
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Goes on through every failure until `stop` is aborted. */
export async function pumpFrames<Reply>(pump: Pump<Reply>, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    const request = new AbortController();
    const hangUp = () => request.abort();
    const timer = setTimeout(hangUp, PATIENCE_MS);
    stop.addEventListener("abort", hangUp);
    let rest = sleep(FRAME_MS);
    try {
      const reply = await pump.send(request.signal);
      if (reply && !stop.aborted) pump.answered(reply);
    } catch (error) {
      if (!stop.aborted) pump.failed(error);
      rest = sleep(RETRY_MS);
    }
    clearTimeout(timer);
    stop.removeEventListener("abort", hangUp);
    await rest;
  }
}
