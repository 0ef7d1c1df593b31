/** The board in three dimensions. Import it on demand: it brings three.js with it. */
import { Vector2 } from "three";
import { isOnGrid, sameGrid } from "../board/grid";
import { moveBetween } from "../board/move";
import { pointing } from "../board/pointing";
import { StoneSound } from "../board/sound";
import {
  type BoardState,
  type BoardView,
  DEFAULT_VIEW_OPTIONS,
  type Point,
  type ScreenPosition,
  type ViewEvents,
  type ViewOptions,
} from "../board/view";
import { BoardCamera } from "./camera";
import { type Daylight, daylightAt } from "./daylight";
import { type Finished, FrameLoop } from "./frame-loop";
import { type GestureHandler, Gestures } from "./gestures";
import { type Layout, layOut, pointPosition } from "./layout";
import { marksOf } from "./marks";
import { LANDING_TIME, Motion } from "./motion";
import { Painter } from "./painter";
import { pickPoint } from "./picking";
import { isSoftwareRenderer, QualityGovernor, TIERS, type Tier } from "./quality";
import { bowlStones, COLOURS, ghostStones } from "./stones";
import { SunPacer } from "./sun-pacer";

export interface DrawingFigures {
  readonly frames: number;
  readonly tier: Tier;
  /** Of the last frame. */
  readonly drawCalls: number;
  readonly milliseconds: number;
}

export interface Board3d extends BoardView {
  /** Resolves once the canvas shows the latest state, and all movement has ended. */
  settled(): Promise<void>;
  figures(): DrawingFigures;
}

export function mountBoard3d(
  container: HTMLElement,
  events: ViewEvents,
  options: Partial<ViewOptions> = {},
): Board3d {
  return new View(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options });
}

/** While the camera moves on a sluggish renderer, it draws this many pixels until it has rested. */
const DRAFT = { pixels: 0.12e6, rest: 250 };
/** A finger is broad: it takes hold of the ghost stone from this many CSS pixels away. */
const FINGER_REACH = 22;

class View implements Board3d {
  private readonly canvas = document.createElement("canvas");
  private readonly lifetime = new AbortController();
  private readonly camera = new BoardCamera();
  private readonly motion = new Motion();
  private readonly sound = new StoneSound();
  private readonly observer = new ResizeObserver(() => this.arrange());
  private readonly painter: Painter;
  private readonly loop: FrameLoop;
  private readonly governor: QualityGovernor;
  private readonly sun: SunPacer;
  private light: Daylight;
  private state: BoardState | null = null;
  private layout: Layout | null = null;
  private drafting: ReturnType<typeof setTimeout> | undefined;
  private frames = 0;
  private milliseconds = 0;

  constructor(
    container: HTMLElement,
    private readonly events: ViewEvents,
    private options: ViewOptions,
  ) {
    const { canvas } = this;
    const { signal } = this.lifetime;
    const gl = canvas.getContext("webgl2", {
      antialias: options.quality !== "lowest",
      alpha: false,
      // A frame redraws only what changed, over the one before.
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("This browser cannot draw in 3D: it offers no WebGL 2");
    this.painter = new Painter(gl);
    this.governor = new QualityGovernor(isSoftwareRenderer(gl));
    this.loop = new FrameLoop(gl, (now) => this.drawOrGiveUp(now), signal);
    this.light = daylightAt(options.sunTime);
    this.sun = new SunPacer(options.sunTime, (time) => {
      this.light = daylightAt(time);
      this.loop.request();
    });

    Object.assign(canvas.style, {
      display: "block",
      width: "100%",
      height: "100%",
      // The canvas's own pixel size must never push its container about.
      contain: "size",
      touchAction: "none",
      opacity: "0",
    });
    canvas.addEventListener("webglcontextlost", () => this.giveUp(), { signal });
    // Moving to another screen changes the pixel ratio and not the canvas's size.
    window.addEventListener("resize", () => this.arrange(), { signal });
    new Gestures(canvas, this.gestureHandler(), signal);
    container.append(canvas);
    this.observer.observe(canvas);
  }

  setState(state: BoardState): void {
    const before = this.state;
    this.state = { ...state, stones: [...state.stones] };
    const move = before && moveBetween(before, state);
    if (move) {
      const animated = this.animated();
      const prisoners = state.prisoners?.[move.captor] ?? 0;
      if (animated) this.motion.begin(move, prisoners, performance.now());
      if (this.options.sound) this.sound.click(animated ? LANDING_TIME : 0, move.captured.length);
    } else if (before?.stones.join() !== state.stones.join()) this.motion.stop();
    this.arrange();
  }

  setOptions(options: Partial<ViewOptions>): void {
    const { sunTime, ...others } = options;
    const changed = Object.entries(others).some(
      ([name, value]) => this.options[name as keyof ViewOptions] !== value,
    );
    this.options = { ...this.options, ...options };
    if (sunTime !== undefined) this.sun.set(sunTime, this.governor.frameTime);
    if (!this.animated()) this.motion.stop();
    if (changed) this.arrange();
  }

  resetCamera(): void {
    this.camera.reset();
    this.loop.request();
  }

  screenPosition(point: Point): ScreenPosition | null {
    if (!this.state || !isOnGrid(this.state.grid, point)) return null;
    const { left, top, width, height } = this.reframe();
    const { x, y } = this.camera.project(pointPosition(this.state.grid, point));
    if (Math.abs(x) > 1 || Math.abs(y) > 1 || width * height === 0) return null;
    return { x: left + ((x + 1) / 2) * width, y: top + ((1 - y) / 2) * height };
  }

  settled(): Promise<void> {
    return this.loop.settled();
  }

  figures(): DrawingFigures {
    const { frames, milliseconds } = this;
    return { frames, milliseconds, tier: this.tier(), drawCalls: this.painter.drawCalls };
  }

  dispose(): void {
    this.halt();
    this.sound.dispose();
    this.painter.dispose();
    this.canvas.remove();
  }

  private halt(): void {
    this.lifetime.abort();
    this.observer.disconnect();
    this.sun.stop();
    clearTimeout(this.drafting);
  }

  private giveUp(): void {
    this.halt();
    this.events.lost?.();
  }

  private tier(): Tier {
    return this.options.quality === "auto" ? this.governor.tier : this.options.quality;
  }

  private sluggish(): boolean {
    return this.options.quality === "auto" && this.governor.sluggish;
  }

  private animated(): boolean {
    const { reducedMotion, quality } = this.options;
    return !reducedMotion && quality !== "lowest" && !this.sluggish() && !document.hidden;
  }

  private arrange(): void {
    this.reframe();
    this.loop.request();
  }

  /** Fits the layout and the camera to the grid and the canvas as they are now. */
  private reframe(): DOMRect {
    const bounds = this.canvas.getBoundingClientRect();
    if (!this.state) return bounds;
    const { grid } = this.state;
    const { coordinates } = this.options;
    const aspect = Math.max(1, bounds.width) / Math.max(1, bounds.height);
    const upright = aspect < (0.9 * (grid.width + 2)) / (grid.height + 2);
    let { layout } = this;
    if (layout && !sameGrid(layout.grid, grid)) {
      layout = null;
      this.camera.reset();
    }
    if (layout?.upright !== upright || layout.coordinates !== coordinates) {
      layout = layOut(grid, coordinates, upright);
    }
    this.layout = layout;
    this.camera.frame(layout, aspect);
    return bounds;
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
    const { width, height } = this.reframe();
    const { state, layout, options } = this;
    if (!state || !layout || width * height === 0) return null;
    const tier = TIERS[this.tier()];
    const draft = this.drafting !== undefined;
    const pixels = draft ? DRAFT.pixels : tier.pixels;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(pixels / (width * height)));
    const extent = this.painter.paint({
      layout,
      tier,
      light: this.light,
      camera: this.camera,
      size: new Vector2(width, height).multiplyScalar(ratio).round().clampScalar(1, 8192),
      stones: [
        ...this.motion.stonesAt(now, state, layout, options.offTrue),
        ...ghostStones(state),
        ...COLOURS.flatMap((colour) => bowlStones(layout, colour)),
      ],
      marks: marksOf(state, options.offTrue),
      tint: state.tint,
    });
    if (this.motion.active) this.loop.request();
    if (extent === "nothing") return null;
    this.frames++;
    this.canvas.style.opacity = "1";
    return (milliseconds) => {
      this.milliseconds = milliseconds;
      if (extent === "whole" && !draft && options.quality === "auto") {
        this.governor.record(milliseconds);
      }
    };
  }

  private pointAt(place: Vector2): Point | null {
    this.reframe();
    return this.state && pickPoint(this.camera.rayThrough(place), this.state);
  }

  private cameraMoved(): void {
    clearTimeout(this.drafting);
    const rested = () => {
      this.drafting = undefined;
      this.loop.request();
    };
    this.drafting = this.sluggish() ? setTimeout(rested, DRAFT.rest) : undefined;
    this.loop.request();
  }

  private grabsGhost(place: Vector2): boolean {
    if (!this.state?.ghost) return false;
    const { grid, ghost } = this.state;
    const { width, height } = this.reframe();
    const offset = this.camera.project(pointPosition(grid, ghost.point)).sub(place);
    const pixels = Math.hypot(offset.x * width, offset.y * height) / 2;
    return pixels <= FINGER_REACH || this.pointAt(place) === ghost.point;
  }

  private gestureHandler(): GestureHandler {
    return {
      ...pointing<Vector2>(this.events, {
        pointAt: (place) => this.pointAt(place),
        ghost: () => this.state?.ghost?.point,
      }),
      grabsGhost: (place) => this.grabsGhost(place),
      orbit: (around, up) => {
        this.camera.orbit(around, up);
        this.cameraMoved();
      },
      zoomAndPan: (factor, from, to) => {
        this.camera.zoomAndPan(factor, from, to);
        this.cameraMoved();
      },
    };
  }
}
