import { useEffect, useState } from "preact/hooks";

/** Draws the calling component again when a countdown that is now at `ms` passes a whole second. */
export function useTick(ms: number | null): void {
  const [, setTicks] = useState(0);
  const due = ms === null || ms <= 0 ? null : performance.now() + (ms % 1000) + 1;
  useEffect(() => {
    if (due === null) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), due - performance.now());
    return () => clearTimeout(timer);
  }, [due]);
}
