/** The wall clock gains this much on the steady one only across a sleep, or when it is set. */
const JUMP_MS = 1000;

let lead = Date.now() - performance.now();
let slept = 0;

/** Milliseconds that never go back, and unlike `performance.now` go on while a phone sleeps. */
export function now(): number {
  const steady = performance.now();
  const before = lead;
  lead = Date.now() - steady;
  if (lead - before > JUMP_MS) slept += lead - before;
  return steady + slept;
}
