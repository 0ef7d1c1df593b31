import { useEffect, useState } from "preact/hooks";
import { describeError } from "../api/errors";
import { t } from "../strings";
import { Button } from "../ui/Button";

export interface Loaded<T> {
  /** The latest answer, which stays while the next is on its way. */
  readonly value?: T;
  /** Why the present question has none. */
  readonly error?: unknown;
  readonly waiting: boolean;
  retry(): void;
}

/** A slider that is still moving asks for nothing. */
const REST_MS = 150;

/** Follows `load`, which is a new function for each new question, and null while there is none. */
export function useLoaded<T>(load: ((signal: AbortSignal) => Promise<T>) | null): Loaded<T> {
  const [last, setLast] = useState<{ to?: unknown; value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  const rest = last.value === undefined ? 0 : REST_MS;
  useEffect(() => {
    if (!load) return;
    const abort = new AbortController();
    const { signal } = abort;
    const ask = () =>
      load(signal).then(
        (value) => signal.aborted || setLast({ to: load, value }),
        (error) => signal.aborted || setLast(({ value }) => ({ to: load, value, error })),
      );
    const timer = setTimeout(ask, rest);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [load, attempt]);

  const waiting = load !== null && last.to !== load;
  return {
    value: last.value,
    error: waiting ? undefined : last.error,
    waiting,
    retry() {
      setLast(({ value }) => ({ value }));
      setAttempt(attempt + 1);
    },
  };
}

export function Trouble({ with: { error, retry } }: { with: Loaded<unknown> }) {
  if (error === undefined) return null;
  return (
    <>
      <p class="problem" role="alert">
        {describeError(error)}
      </p>
      <Button label={t.library.retry} onClick={retry} />
    </>
  );
}
