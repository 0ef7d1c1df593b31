import type { Quality } from "../board/view";

export type Tier = Exclude<Quality, "auto">;

export interface TierSettings {
  /** The most pixels drawn; a larger canvas is drawn smaller and stretched. */
  readonly pixels: number;
  readonly shadowMapSize: number;
  readonly shadowTaps: number;
  /** Steps round a bowl. */
  readonly segments: number;
  /** Weave, leaf shadows, fibres and scenery. */
  readonly detail: boolean;
}

export const TIERS: Readonly<Record<Tier, TierSettings>> = {
  lowest: { pixels: 0.25e6, shadowMapSize: 256, shadowTaps: 1, segments: 16, detail: false },
  low: { pixels: 1.4e6, shadowMapSize: 1024, shadowTaps: 6, segments: 40, detail: true },
  medium: { pixels: 3e6, shadowMapSize: 1024, shadowTaps: 12, segments: 64, detail: true },
  high: { pixels: 8.3e6, shadowMapSize: 2048, shadowTaps: 20, segments: 96, detail: true },
};

const LADDER: readonly Tier[] = ["low", "medium", "high"];
/** Milliseconds a frame. */
const TOO_SLOW = 45;
const ROOM_TO_SPARE = 20;
const SLUGGISH = 90;
const FRAMES_JUDGED = 5;

export function isSoftwareRenderer(gl: WebGL2RenderingContext): boolean {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER));
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}

/** Chooses a tier from the time that whole frames take. It never returns to one found too slow. */
export class QualityGovernor {
  /** The median of the last few whole frames, in milliseconds; a guess until they are measured. */
  frameTime: number;
  private rung: number;
  private ceiling = LADDER.length - 1;
  private recent: number[] = [];

  constructor(software: boolean) {
    this.rung = software ? 0 : 1;
    this.frameTime = software ? 500 : 16;
  }

  get tier(): Tier {
    return LADDER[this.rung] ?? "low";
  }

  /** Too slow for movement to look like movement. */
  get sluggish(): boolean {
    return this.frameTime > SLUGGISH;
  }

  record(milliseconds: number): void {
    this.recent = [...this.recent.slice(1 - FRAMES_JUDGED), milliseconds];
    const sorted = this.recent.toSorted((a, b) => a - b);
    this.frameTime = sorted[(sorted.length - 1) >> 1] ?? milliseconds;
    if (sorted.length < FRAMES_JUDGED) return;
    if (this.frameTime > TOO_SLOW && this.rung > 0) {
      this.ceiling = --this.rung;
      this.recent = [];
    } else if (this.frameTime < ROOM_TO_SPARE && this.rung < this.ceiling) {
      this.rung++;
      this.recent = [];
    }
  }
}
