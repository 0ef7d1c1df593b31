/** The canvas of a view in three dimensions, and when, how finely and in what light it is drawn. */

import { Vector2 } from "three";
import { CANVAS_STYLE } from "../board/canvas";
import type { ViewOptions } from "../board/view";
import { type Daylight, daylightAt } from "./daylight";
import { type Finished, FrameLoop } from "./frame-loop";
import type { Extent } from "./output";
import {
  isSoftwareRenderer,
  QualityGovernor,
  TIERS,
  type Tier,
  type TierSettings,
} from "./quality";
import { SunPacer } from "./sun-pacer";

export interface Frame {
  readonly tier: TierSettings;
  readonly light: Daylight;
  /** In pixels of the drawing buffer. */
  readonly size: Vector2;
}

export interface Subject {
  paint(frame: Frame, now: number): Extent;
  lost(): void;
}

export interface DrawingFigures {
  readonly frames: number;
  readonly tier: Tier;
  /** Of the last frame. */
  readonly drawCalls: number;
  readonly milliseconds: number;
}

/** What tests and benchmarks may ask of a view. */
export interface Measured {
  /** Resolves once the canvas shows the latest state, and all movement has ended. */
  settled(): Promise<void>;
  figures(): DrawingFigures;
}

/** While the camera moves on a sluggish renderer, it draws this many pixels until it has rested. */
const DRAFT = { pixels: 0.12e6, rest: 250 };

export class Easel {
  readonly canvas = document.createElement("canvas");
  readonly gl: WebGL2RenderingContext;
  private readonly lifetime = new AbortController();
  /** Aborted when drawing has ended for good. */
  readonly signal = this.lifetime.signal;
  private readonly observer = new ResizeObserver(() => this.request());
  private readonly loop: FrameLoop;
  private readonly governor: QualityGovernor;
  private readonly sun: SunPacer;
  private light: Daylight;
  private drafting: ReturnType<typeof setTimeout> | undefined;
  private frames = 0;
  private milliseconds = 0;

  constructor(
    private chosen: ViewOptions,
    private readonly subject: Subject,
  ) {
    const { canvas, signal } = this;
    const gl = canvas.getContext("webgl2", {
      antialias: chosen.quality !== "lowest",
      alpha: false,
      // A frame redraws only what changed, over the one before.
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("This browser cannot draw in 3D: it offers no WebGL 2");
    this.gl = gl;
    this.governor = new QualityGovernor(isSoftwareRenderer(gl));
    this.loop = new FrameLoop(gl, (now) => this.drawOrGiveUp(now), signal);
    this.light = daylightAt(chosen.sunTime);
    this.sun = new SunPacer(chosen.sunTime, (time) => {
      this.light = daylightAt(time);
      this.request();
    });

    Object.assign(canvas.style, {
      ...CANVAS_STYLE,
      opacity: "0",
    });
    canvas.addEventListener("webglcontextlost", () => this.giveUp(), { signal });
    // Moving to another screen changes the pixel ratio and not the canvas's size.
    window.addEventListener("resize", () => this.request(), { signal });
    this.observer.observe(canvas);
  }

  get options(): ViewOptions {
    return this.chosen;
  }

  get animated(): boolean {
    const { reducedMotion, quality } = this.chosen;
    return !reducedMotion && quality !== "lowest" && !this.sluggish && !document.hidden;
  }

  setOptions(options: Partial<ViewOptions>): void {
    const { sunTime, ...others } = options;
    const changed = Object.entries(others).some(
      ([name, value]) => this.chosen[name as keyof ViewOptions] !== value,
    );
    this.chosen = { ...this.chosen, ...options };
    if (sunTime !== undefined) this.sun.set(sunTime, this.governor.frameTime);
    if (changed) this.request();
  }

  request(): void {
    this.loop.request();
  }

  cameraMoved(): void {
    clearTimeout(this.drafting);
    const rested = () => {
      this.drafting = undefined;
      this.request();
    };
    this.drafting = this.sluggish ? setTimeout(rested, DRAFT.rest) : undefined;
    this.request();
  }

  settled(): Promise<void> {
    return this.loop.settled();
  }

  figures(drawCalls: number): DrawingFigures {
    return { frames: this.frames, milliseconds: this.milliseconds, tier: this.tier, drawCalls };
  }

  halt(): void {
    this.lifetime.abort();
    this.observer.disconnect();
    this.sun.stop();
    clearTimeout(this.drafting);
  }

  private get tier(): Tier {
    return this.chosen.quality === "auto" ? this.governor.tier : this.chosen.quality;
  }

  private get sluggish(): boolean {
    return this.chosen.quality === "auto" && this.governor.sluggish;
  }

  private giveUp(): void {
    this.halt();
    this.subject.lost();
  }

  private drawOrGiveUp(now: number): Finished | null {
    try {
      return this.draw(now);
    } catch (error) {
      reportError(error);
      this.giveUp();
      return null;
    }
  }

  private draw(now: number): Finished | null {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width * height === 0) return null;
    const tier = TIERS[this.tier];
    const draft = this.drafting !== undefined;
    const pixels = draft ? DRAFT.pixels : tier.pixels;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(pixels / (width * height)));
    const size = new Vector2(width, height).multiplyScalar(ratio).round().clampScalar(1, 8192);
    const extent = this.subject.paint({ tier, size, light: this.light }, now);
    if (extent === "nothing") return null;
    this.frames++;
    this.canvas.style.opacity = "1";
    const judged = extent === "whole" && !draft && this.chosen.quality === "auto";
    return (milliseconds) => {
      this.milliseconds = milliseconds;
      if (judged) this.governor.record(milliseconds);
    };
  }
}
