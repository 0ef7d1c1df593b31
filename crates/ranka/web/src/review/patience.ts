import { ClientError } from "../api/errors";

const PASSING: readonly ClientError["code"][] = ["unreachable", "too-fast", "too-many", "busy"];
const RETRY_MS = 1500;

/** It throws if `signal` is aborted by then. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resume) => setTimeout(resume, ms));
  signal.throwIfAborted();
}

/** Asks until the server is neither busy nor away. It throws once `signal` is aborted. */
export async function patiently<T>(ask: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    try {
      const answer = await ask();
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      if (!(error instanceof ClientError && PASSING.includes(error.code))) throw error;
      await pause(RETRY_MS, signal);
    }
  }
}
