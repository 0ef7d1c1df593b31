/** The board from straight above, on a plain canvas. It is small, and runs anywhere. */
import { CANVAS_STYLE } from "../board/canvas";
import { sameGrid } from "../board/grid";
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
import { distance, type GestureHandler, watchGestures } from "./gestures";
import {
  cameraShowing,
  cellAt,
  centreOf,
  type Layout,
  layOut,
  type Place,
  WHOLE_BOARD,
  zoomedAndPanned,
} from "./layout";
import { type Look, type Pen, penOf } from "./look";
import { paint } from "./paint";
import { plainLook } from "./plain";
import { type Lines, Sheet } from "./sheet";
import { woodLook } from "./wood";

type MountFlatView = (
  container: HTMLElement,
  events: ViewEvents,
  options?: Partial<ViewOptions>,
) => FlatView;

export const mountFlatBoard: MountFlatView = (container, events, options) =>
  new FlatView(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options }, woodLook());

/** Black and white only, for e-ink. */
export const mountPlainBoard: MountFlatView = (container, events, options) =>
  new FlatView(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options }, plainLook());

/** A finger is broad: it takes hold of the ghost stone from this many CSS pixels away. */
const FINGER_REACH = 36;

export class FlatView implements BoardView {
  private readonly canvas = document.createElement("canvas");
  private readonly lifetime = new AbortController();
  private readonly sound = new StoneSound();
  // Drawing straight away keeps a stretched picture from ever being shown.
  private readonly observer = new ResizeObserver(() => this.draw());
  private readonly pen: Pen;
  private state: BoardState | null = null;
  private sheet: Sheet | null = null;
  /** How far a drag has gone, in cells, beyond the whole lines that it has slid the seam. */
  private dragged: Place = { x: 0, y: 0 };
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
    Object.assign(canvas.style, CANVAS_STYLE);
    watchGestures(canvas, this.gestureHandler(), this.lifetime.signal);
    this.watchPixelRatio();
    container.append(canvas);
    this.observer.observe(canvas);
  }

  setState(state: BoardState): void {
    const before = this.state;
    this.state = { ...state, stones: [...state.stones] };
    if (!this.sheet || !sameGrid(this.sheet.board, state.grid)) {
      this.sheet = new Sheet(state.grid);
      this.camera = WHOLE_BOARD;
    }
    const move = before && moveBetween(before, state);
    if (move && this.options.sound) this.sound.click(0, move.captured.length);
    // Zoomed in, neither the cursor nor the opponent's answer may go unseen.
    const news = move?.point ?? (state.cursor === before?.cursor ? null : state.cursor);
    const [cell] = this.sheet.cellsOf(news);
    if (cell !== undefined && this.camera.zoom > 1 && this.placesOf(news).length === 0) {
      this.camera = cameraShowing(this.layOut(this.sheet), cell);
    }
    this.request();
  }

  setOptions(options: Partial<ViewOptions>): void {
    const { coordinates } = this.options;
    this.options = { ...this.options, ...options };
    if (this.options.coordinates !== coordinates) this.request();
  }

  resetCamera(): void {
    this.sheet &&= new Sheet(this.sheet.board);
    this.camera = WHOLE_BOARD;
    this.request();
  }

  screenPosition(point: Point): ScreenPosition | null {
    return this.placesOf(point)[0] ?? null;
  }

  /** Moves the stones over the seam, to the right and downwards, if they can go. */
  slide(lines: Lines): boolean {
    const before = this.sheet?.points[0];
    this.sheet &&= this.sheet.slidBy(lines);
    this.request();
    return this.sheet?.points[0] !== before;
  }

  /** Above 1 the board comes nearer, about the cursor if there is one. */
  zoom(factor: number): void {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    const about = this.placesOf(this.state?.cursor)[0] ?? { x: x + width / 2, y: y + height / 2 };
    this.zoomAndPan(factor, about, about);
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

  private layOut(sheet: Sheet): Layout {
    const { left, top, right, bottom } = this.canvas.getBoundingClientRect();
    const ratio = devicePixelRatio;
    // The browser puts each edge on its nearest pixel, so these are the pixels really covered.
    const width = Math.round(right * ratio) - Math.round(left * ratio);
    const height = Math.round(bottom * ratio) - Math.round(top * ratio);
    const { coordinates } = this.options;
    return layOut({ sheet, coordinates, width, height, ratio }, this.camera);
  }

  private request(): void {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { canvas, state, sheet } = this;
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    if (!state || !sheet) return;
    const layout = this.layOut(sheet);
    const { width, height } = layout;
    if (width * height === 0) return;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    canvas.toggleAttribute("data-zoomed", layout.camera.zoom > 1);
    canvas.toggleAttribute("data-slid", sheet.slid.across !== 0 || sheet.slid.down !== 0);
    paint(this.pen, layout, this.look, state);
  }

  private onCanvas({ x, y }: ScreenPosition): Place {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (x - left) * devicePixelRatio, y: (y - top) * devicePixelRatio };
  }

  private pointAt(place: ScreenPosition, reach?: number): Point | null {
    const cell = this.sheet && cellAt(this.layOut(this.sheet), this.onCanvas(place), reach);
    return cell === null ? null : (this.sheet?.points[cell] ?? null);
  }

  /** Where a point is in sight. In the margins of an unrolled board it is seen again. */
  private placesOf(point: Point | null | undefined): ScreenPosition[] {
    if (!this.sheet) return [];
    const layout = this.layOut(this.sheet);
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.sheet.cellsOf(point).flatMap((cell) => {
      const { x, y } = centreOf(layout, cell);
      if (x <= 0 || y <= 0 || x >= layout.width || y >= layout.height) return [];
      return { x: left + x / layout.ratio, y: top + y / layout.ratio };
    });
  }

  /** With the whole board in sight there is nothing to pan, and a drag slides the seam instead. */
  private zoomAndPan(factor: number, from: ScreenPosition, to: ScreenPosition): void {
    if (!this.sheet) return;
    const layout = this.layOut(this.sheet);
    const [start, end] = [this.onCanvas(from), this.onCanvas(to)];
    if (factor > 1 || this.camera.zoom > 1) {
      this.camera = zoomedAndPanned(layout, factor, start, end);
      this.request();
    } else if (factor === 1 && this.sheet.isUnrolled) {
      const x = this.dragged.x + (end.x - start.x) / layout.cell;
      const y = this.dragged.y + (end.y - start.y) / layout.cell;
      const [across, down] = [Math.round(x), Math.round(y)];
      this.dragged = { x: x - across, y: y - down };
      if (across || down) this.slide({ across, down });
    }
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
        const [ghost = null] = this.placesOf(point).sort(
          (a, b) => distance(a, place) - distance(b, place),
        );
        const near = ghost && distance(ghost, place) <= FINGER_REACH;
        return near || this.pointAt(place) === point ? ghost : null;
      },
      zoomAndPan: (factor, from, to) => this.zoomAndPan(factor, from, to),
    };
  }
}
