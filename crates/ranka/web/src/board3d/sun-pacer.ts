/** A change of fewer hours than this is the clock running; a larger one is somebody's doing. */
const CREEP = 0.04;
const SHORTEST_WAIT = 1000;
/** The running sun may take one part in this many of the renderer's time. */
const IDLE_SHARE = 40;

/** Passes on the time of day: jumps at once, and the clock's creep at most once a second. */
export class SunPacer {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private shownAt = performance.now();

  constructor(
    private wanted: number,
    private readonly show: (time: number) => void,
  ) {}

  set(time: number, frameTime: number): void {
    const step = Math.abs(time - this.wanted);
    if (step === 0) return;
    this.wanted = time;
    this.stop();
    const due = this.shownAt + Math.max(SHORTEST_WAIT, frameTime * IDLE_SHARE);
    const wait = Math.min(step, Math.abs(24 - step)) < CREEP ? due - performance.now() : 0;
    if (wait <= 0) this.pass();
    else this.timer = setTimeout(() => this.pass(), wait);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private pass(): void {
    this.shownAt = performance.now();
    this.show(this.wanted);
  }
}
