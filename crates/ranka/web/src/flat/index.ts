/** The board from straight above, on a plain canvas. It is small, and runs anywhere. */
import { isOnGrid, sameGrid } from "../board/grid";
import { moveBetween } from "../board/move";
import { pointing } from "../board/pointing";
import { StoneSound } from "../board/sound";
import {
  type BoardState,
  type BoardView,
  DEFAULT_VIEW_OPTIONS,
  type MountBoardView,
  type Point,
  type ScreenPosition,
  type ViewEvents,
  type ViewOptions,
} from "../board/view";
import { distance, type GestureHandler, watchGestures } from "./gestures";
import {
  cameraShowing,
  centreOf,
  type Layout,
  layOut,
  type Place,
  pointAt,
  WHOLE_BOARD,
  zoomedAndPanned,
} from "./layout";
import { type Look, type Pen, penOf } from "./look";
import { paint } from "./paint";
import { plainLook } from "./plain";
import { woodLook } from "./wood";

export const mountFlatBoard: MountBoardView = (container, events, options) =>
  new FlatView(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options }, woodLook());

/** Black and white only, for e-ink. */
export const mountPlainBoard: MountBoardView = (container, events, options) =>
  new FlatView(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options }, plainLook());

/** A finger is broad: it takes hold of the ghost stone from this many CSS pixels away. */
const FINGER_REACH = 36;

class FlatView implements BoardView {
  private readonly canvas = document.createElement("canvas");
  private readonly lifetime = new AbortController();
  private readonly sound = new StoneSound();
  // Drawing straight away keeps a stretched picture from ever being shown.
  private readonly observer = new ResizeObserver(() => this.draw());
  private readonly pen: Pen;
  private state: BoardState | null = null;
  private camera = WHOLE_BOARD;
  private frame: number | null = null;

  constructor(
    container: HTMLElement,
    private readonly events: ViewEvents,
    private options: ViewOptions,
    private readonly look: Look,
  ) {
    const { canvas } = this;
    this.pen = penOf(canvas, { willReadFrequently: look.finish !== undefined });
    Object.assign(canvas.style, {
      display: "block",
      width: "100%",
      height: "100%",
      // The canvas's own pixel size must never push its container about.
      contain: "size",
      touchAction: "none",
    });
    watchGestures(canvas, this.gestureHandler(), this.lifetime.signal);
    this.watchPixelRatio();
    container.append(canvas);
    this.observer.observe(canvas);
  }

  setState(state: BoardState): void {
    const before = this.state;
    this.state = { ...state, stones: [...state.stones] };
    if (before && !sameGrid(before.grid, state.grid)) this.camera = WHOLE_BOARD;
    const move = before && moveBetween(before, state);
    if (move && this.options.sound) this.sound.click(0, move.captured.length);
    // Zoomed in, neither the cursor nor the opponent's answer may go unseen.
    const news = move?.point ?? (state.cursor === before?.cursor ? null : state.cursor);
    if (news != null && this.camera.zoom > 1 && !this.screenPosition(news)) {
      this.camera = cameraShowing(this.layOut(state), news);
    }
    this.request();
  }

  setOptions(options: Partial<ViewOptions>): void {
    const { coordinates } = this.options;
    this.options = { ...this.options, ...options };
    if (this.options.coordinates !== coordinates) this.request();
  }

  resetCamera(): void {
    this.camera = WHOLE_BOARD;
    this.request();
  }

  screenPosition(point: Point): ScreenPosition | null {
    if (!this.state || !isOnGrid(this.state.grid, point)) return null;
    const layout = this.layOut(this.state);
    const { x, y } = centreOf(layout, point);
    if (x <= 0 || y <= 0 || x >= layout.width || y >= layout.height) return null;
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: left + x / layout.ratio, y: top + y / layout.ratio };
  }

  dispose(): void {
    this.lifetime.abort();
    this.observer.disconnect();
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.sound.dispose();
    this.canvas.remove();
  }

  /** Moving to another screen changes the pixel ratio and not the canvas's size. */
  private watchPixelRatio(): void {
    const changed = () => {
      this.request();
      this.watchPixelRatio();
    };
    const options = { once: true, signal: this.lifetime.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      changed,
      options,
    );
  }

  private layOut({ grid }: BoardState): Layout {
    const { left, top, right, bottom } = this.canvas.getBoundingClientRect();
    const ratio = devicePixelRatio;
    // The browser puts each edge on its nearest pixel, so these are the pixels really covered.
    const width = Math.round(right * ratio) - Math.round(left * ratio);
    const height = Math.round(bottom * ratio) - Math.round(top * ratio);
    const { coordinates } = this.options;
    return layOut({ grid, coordinates, width, height, ratio }, this.camera);
  }

  private request(): void {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { canvas, state } = this;
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    if (!state) return;
    const layout = this.layOut(state);
    const { width, height } = layout;
    if (width * height === 0) return;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    canvas.toggleAttribute("data-zoomed", layout.camera.zoom > 1);
    paint(this.pen, layout, this.look, state);
  }

  private onCanvas({ x, y }: ScreenPosition): Place {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (x - left) * devicePixelRatio, y: (y - top) * devicePixelRatio };
  }

  private pointAt(place: ScreenPosition, reach?: number): Point | null {
    return this.state && pointAt(this.layOut(this.state), this.onCanvas(place), reach);
  }

  private gestureHandler(): GestureHandler {
    return {
      ...pointing<ScreenPosition>(this.events, {
        pointAt: (place) => this.pointAt(place),
        dropAt: (place) => this.pointAt(place, Number.POSITIVE_INFINITY),
        ghost: () => this.state?.ghost?.point,
      }),
      grabGhost: (place) => {
        const point = this.state?.ghost?.point;
        const ghost = point === undefined ? null : this.screenPosition(point);
        const near = ghost && distance(ghost, place) <= FINGER_REACH;
        return near || this.pointAt(place) === point ? ghost : null;
      },
      zoomAndPan: (factor, from, to) => {
        if (!this.state || (factor <= 1 && this.camera.zoom === 1)) return;
        const layout = this.layOut(this.state);
        this.camera = zoomedAndPanned(layout, factor, this.onCanvas(from), this.onCanvas(to));
        this.request();
      },
    };
  }
}
