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
import { clearedPoints } from "../board/writing";
import { BoardCamera } from "./camera";
import { type DrawingFigures, Easel, type Frame, type Measured } from "./easel";
import { FINGER_REACH, type GestureHandler, Gestures } from "./gestures";
import { Glass } from "./glass";
import { type Layout, layOut, pointPosition } from "./layout";
import { marksOf } from "./marks";
import { LANDING_TIME, Motion } from "./motion";
import type { Extent } from "./output";
import { Painter } from "./painter";
import { pickPoint } from "./picking";
import { spotsOn } from "./spots";
import { bowlStones, COLOURS, ghostStones } from "./stones";

export type Board3d = BoardView & Measured;

export function mountBoard3d(
  container: HTMLElement,
  events: ViewEvents,
  options: Partial<ViewOptions> = {},
): Board3d {
  return new View(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options });
}

class View implements Board3d {
  private readonly camera = new BoardCamera();
  private readonly motion = new Motion();
  private readonly sound = new StoneSound();
  private readonly easel: Easel;
  private readonly painter: Painter;
  private readonly glass: Glass;
  private state: BoardState | null = null;
  private layout: Layout | null = null;

  constructor(
    container: HTMLElement,
    private readonly events: ViewEvents,
    options: ViewOptions,
  ) {
    this.easel = new Easel(options, {
      paint: (frame, now) => this.paint(frame, now),
      lost: () => events.lost?.(),
    });
    this.painter = new Painter(this.easel.gl);
    this.glass = new Glass(this.easel.canvas);
    new Gestures(this.easel.canvas, this.gestureHandler(), this.easel.signal);
    container.append(this.easel.canvas);
  }

  setState(state: BoardState): void {
    const before = this.state;
    this.state = { ...state, stones: [...state.stones] };
    const move = before && moveBetween(before, state);
    if (move) {
      const { animated, options } = this.easel;
      const prisoners = state.prisoners?.[move.captor] ?? 0;
      if (animated) this.motion.begin(move, prisoners, performance.now());
      if (options.sound) this.sound.click(animated ? LANDING_TIME : 0, move.captured.length);
    } else if (before?.stones.join() !== state.stones.join()) this.motion.stop();
    this.reframe();
    this.easel.request();
  }

  setOptions(options: Partial<ViewOptions>): void {
    this.easel.setOptions(options);
    if (!this.easel.animated) this.motion.stop();
  }

  resetCamera(): void {
    this.camera.reset();
    this.easel.request();
  }

  screenPosition(point: Point): ScreenPosition | null {
    if (!this.state || !isOnGrid(this.state.grid, point)) return null;
    const { left, top, width, height } = this.reframe();
    const { x, y } = this.camera.lens.placeOf(pointPosition(this.state.grid, point));
    if (Math.abs(x) > 1 || Math.abs(y) > 1 || width * height === 0) return null;
    return { x: left + ((x + 1) / 2) * width, y: top + ((1 - y) / 2) * height };
  }

  settled(): Promise<void> {
    return this.easel.settled();
  }

  figures(): DrawingFigures {
    return this.easel.figures(this.painter.output.drawCalls);
  }

  dispose(): void {
    this.easel.halt();
    this.sound.dispose();
    this.painter.output.dispose();
    this.glass.remove();
    this.easel.canvas.remove();
  }

  /** Fits the layout and the camera to the grid and the canvas as they are now. */
  private reframe(): DOMRect {
    const bounds = this.easel.canvas.getBoundingClientRect();
    if (!this.state) return bounds;
    const { grid } = this.state;
    const { coordinates } = this.easel.options;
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

  private paint(frame: Frame, now: number): Extent {
    const { width, height } = this.reframe();
    const { state, layout } = this;
    const { options } = this.easel;
    if (!state || !layout) return "nothing";
    const extent = this.painter.paint({
      ...frame,
      layout,
      camera: this.camera,
      stones: [
        ...this.motion.stonesAt(now, state, layout, options.offTrue),
        ...ghostStones(state),
        ...COLOURS.flatMap((colour) => bowlStones(layout, colour)),
      ],
      marks: marksOf(state, options.offTrue),
      tint: state.tint,
      cleared: clearedPoints(state),
    });
    const size = new Vector2(width, height);
    this.glass.show(state, spotsOn(state, this.camera.lens, size, options.offTrue));
    if (this.motion.active) this.easel.request();
    return extent;
  }

  private pointAt(place: Vector2): Point | null {
    this.reframe();
    return this.state && pickPoint(this.camera.lens.rayThrough(place), this.state);
  }

  private grabsGhost(place: Vector2): boolean {
    if (!this.state?.ghost) return false;
    const { grid, ghost } = this.state;
    const { width, height } = this.reframe();
    const offset = this.camera.lens.placeOf(pointPosition(grid, ghost.point)).sub(place);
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
        this.easel.cameraMoved();
      },
      zoomAndPan: (factor, from, to) => {
        this.camera.zoomAndPan(factor, from, to);
        this.easel.cameraMoved();
      },
    };
  }
}
