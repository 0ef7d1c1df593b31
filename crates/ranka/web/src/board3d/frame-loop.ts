/** Called when the graphics card has finished a frame, with the milliseconds it took. */
export type Finished = (milliseconds: number) => void;

const POLL_INTERVAL = 4;

/**
 * Draws on request: at most once a display frame, never in a hidden tab, and never while the last
 * frame is unfinished, so that a slow renderer shows the newest state rather than a backlog.
 */
export class FrameLoop {
  private wanted = false;
  private busy = false;
  private waiting: (() => void)[] = [];

  /** `draw` returns null if it found nothing to draw. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly draw: (now: number) => Finished | null,
    private readonly signal: AbortSignal,
  ) {
    document.addEventListener("visibilitychange", () => this.advance(), { signal });
    signal.addEventListener("abort", () => this.release());
  }

  request(): void {
    this.wanted = true;
    this.advance();
  }

  /** Resolves once nothing is being drawn or waits to be. */
  settled(): Promise<void> {
    if (this.signal.aborted || !(this.wanted || this.busy)) return Promise.resolve();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private release(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private advance(): void {
    if (this.busy || this.signal.aborted) return;
    if (!this.wanted) this.release();
    else if (!document.hidden) {
      this.busy = true;
      requestAnimationFrame(() => this.run());
    }
  }

  private run(): void {
    if (this.signal.aborted) return;
    this.wanted = false;
    const start = performance.now();
    const finished = this.draw(start);
    const { gl } = this;
    const fence = finished && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    const poll = () => {
      if (this.signal.aborted) return;
      if (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
        setTimeout(poll, POLL_INTERVAL);
        return;
      }
      gl.deleteSync(fence);
      // A hidden tab's timers are slowed, which would pass for a slow frame.
      if (!document.hidden) finished?.(performance.now() - start);
      this.busy = false;
      this.advance();
    };
    poll();
  }
}
