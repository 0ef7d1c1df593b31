/** Called when the graphics card has finished a frame, with the milliseconds it took. */
export type Finished = (milliseconds: number) => void;

const POLL_INTERVAL = 4;
/** After a frame of fewer milliseconds than this, the next may start before its predecessor ends. */
const BRISK = 50;

/**
 * Draws on request: at most once a display frame, and never in a hidden tab. A slow renderer is
 * given one frame at a time, so that it shows the newest state rather than a backlog.
 */
export class FrameLoop {
  private wanted = false;
  private scheduled = false;
  private unfinished = 0;
  private brisk = false;
  private readonly waiting: (() => void)[] = [];

  /** `draw` returns null if it found nothing to draw. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly draw: (now: number) => Finished | null,
    private readonly signal: AbortSignal,
  ) {
    document.addEventListener("visibilitychange", () => this.advance(), { signal });
    signal.addEventListener("abort", () => this.advance());
  }

  request(): void {
    this.wanted = true;
    this.advance();
  }

  /** Resolves once nothing is being drawn or waits to be. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      this.advance();
    });
  }

  private advance(): void {
    if (this.signal.aborted || (!this.wanted && this.unfinished === 0)) {
      for (const resolve of this.waiting.splice(0)) resolve();
      return;
    }
    const room = this.unfinished < (this.brisk ? 2 : 1);
    if (!this.wanted || this.scheduled || !room || document.hidden) return;
    this.scheduled = true;
    requestAnimationFrame(() => this.run());
  }

  private run(): void {
    if (this.signal.aborted) return;
    this.wanted = false;
    const start = performance.now();
    const finished = this.draw(start);
    if (finished) this.watch(start, finished);
    this.scheduled = false;
    this.advance();
  }

  private watch(start: number, finished: Finished): void {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    this.unfinished++;
    const poll = () => {
      if (this.signal.aborted) return;
      if (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
        setTimeout(poll, POLL_INTERVAL);
        return;
      }
      gl.deleteSync(fence);
      const milliseconds = performance.now() - start;
      this.brisk = milliseconds < BRISK;
      this.unfinished--;
      // A hidden tab's timers are slowed, which would pass for a slow frame.
      if (!document.hidden) finished(milliseconds);
      this.advance();
    };
    setTimeout(poll, POLL_INTERVAL);
  }
}
