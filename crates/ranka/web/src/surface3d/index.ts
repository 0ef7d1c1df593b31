/** A surface in three dimensions. Import it on demand: it brings three.js with it. */
import { Vector2, Vector4 } from "three";
import { moveOnOneBoard } from "../board/move";
import { pointing } from "../board/pointing";
import { StoneSound } from "../board/sound";
import {
  DEFAULT_VIEW_OPTIONS,
  type Point,
  type ScreenPosition,
  type SurfaceState,
  type ViewEvents,
  type ViewOptions,
} from "../board/view";
import { clearedPoints } from "../board/writing";
import { type DrawingFigures, Easel, type Frame, type Measured } from "../board3d/easel";
import {
  FINGER_REACH,
  type GestureHandler,
  Gestures,
  RADIANS_PER_PIXEL,
} from "../board3d/gestures";
import { Glass } from "../board3d/glass";
import { markingsOf } from "../board3d/marks";
import { LANDING_TIME } from "../board3d/motion";
import type { Extent } from "../board3d/output";
import { type Pose, SurfaceCamera } from "./camera";
import { type Model, modelOf } from "./model";
import { Overlay } from "./overlay";
import { Painter } from "./painter";
import { Pieces } from "./pieces";
import { type Disc, farSideDisc, Screen } from "./screen";
import type { Sight } from "./sight";
import { at, distance, mean } from "./vec";
import type { Direction, SurfaceView } from "./view";

export { pictureOf } from "./picture";

export function mountSurface(
  container: HTMLElement,
  events: ViewEvents,
  options: Partial<ViewOptions> = {},
): SurfaceView & Measured {
  return new View(container, events, { ...DEFAULT_VIEW_OPTIONS, ...options });
}

/** A drag across the board's radius turns it by this many radians. */
const TURN_PER_RADIUS = 1.35;
const MIDDLE = new Vector2();

interface Showing {
  readonly state: SurfaceState;
  readonly model: Model;
  readonly camera: SurfaceCamera;
}

class View implements SurfaceView, Measured {
  private readonly pieces = new Pieces();
  private readonly sound = new StoneSound();
  private readonly easel: Easel;
  private readonly painter: Painter;
  private readonly handler: GestureHandler;
  private readonly gestures: Gestures;
  private readonly overlay: Overlay;
  private readonly glass: Glass;
  private showing: Showing | null = null;
  /** A focus that has not been turned to yet, because the board is held or has no size. */
  private awaited: Point | null = null;

  constructor(container: HTMLElement, events: ViewEvents, options: ViewOptions) {
    this.easel = new Easel(options, {
      paint: (frame, now) => this.paint(frame, now),
      lost: () => events.lost?.(),
    });
    const { canvas, gl, signal } = this.easel;
    this.painter = new Painter(gl);
    this.glass = new Glass(canvas);
    this.handler = this.gestureHandler(events);
    this.gestures = new Gestures(canvas, this.handler, signal);
    this.overlay = new Overlay(canvas, {
      turnRound: () => this.showing && this.fly(this.showing.camera.turnedRound()),
      show: (chain) => this.turnToChain(chain),
    });
    container.append(this.overlay.element);
  }

  setState(given: SurfaceState): void {
    const before = this.showing?.state.surface === given.surface ? this.showing : null;
    const model = before?.model ?? modelOf(given.surface);
    const state = { ...given, stones: model.seats.map((_, point) => given.stones[point] ?? null) };
    this.showing = { state, model, camera: before?.camera ?? new SurfaceCamera(model) };

    if (!before) this.awaited = state.focus ?? state.lastMove ?? null;
    else if (state.focus !== before.state.focus) this.awaited = state.focus ?? null;
    const wait = this.attend(before !== null);
    const move = before && moveOnOneBoard(before.state, state);
    if (move) {
      const { animated, options } = this.easel;
      // A stone played on the far side lands once it has come into view.
      if (animated) this.pieces.begin(move, performance.now() + wait);
      if (options.sound) this.sound.click(animated ? wait + LANDING_TIME : 0, move.captured.length);
    } else if (before?.state.stones.join() !== state.stones.join()) this.pieces.stop();
    this.easel.request();
  }

  setOptions(options: Partial<ViewOptions>): void {
    this.easel.setOptions(options);
    if (!this.easel.animated) this.pieces.stop();
  }

  resetCamera(): void {
    this.showing?.camera.reset();
    this.easel.request();
  }

  turn(right: number, up: number, roll: number): void {
    this.showing?.camera.turn(right, up, roll);
    this.easel.cameraMoved();
  }

  zoom(factor: number): void {
    if (factor > 0) this.handler.zoomAndPan(factor, MIDDLE, MIDDLE);
  }

  step(point: Point, direction: Direction): Point | null {
    const screen = this.screen();
    return screen?.has(point) ? screen.step(point, direction) : null;
  }

  frontPoint(): Point | null {
    return this.screen()?.frontPoint() ?? null;
  }

  screenPosition(point: Point): ScreenPosition | null {
    const screen = this.screen();
    if (!screen?.has(point) || !screen.shows(point)) return null;
    const { left, top } = this.easel.canvas.getBoundingClientRect();
    const { x, y } = screen.pixelOfPoint(point);
    return { x: left + x, y: top + y };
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
    this.overlay.element.remove();
  }

  /** Fits the camera to the canvas as it is now. Null until there is a board, and room for it. */
  private screen(): Screen | null {
    const { width, height } = this.easel.canvas.getBoundingClientRect();
    if (!this.showing || width * height === 0) return null;
    const { state, model, camera } = this.showing;
    const size = new Vector2(width, height);
    camera.frame(width, height);
    const farSide = this.easel.options.farSide ? farSideDisc(size, camera.radiusShown) : null;
    return new Screen(model, state.stones, camera.shot(), size, farSide);
  }

  /** Turns to the awaited focus if it needs that, and says how many milliseconds it will take. */
  private attend(smoothly: boolean): number {
    const point = this.awaited;
    const screen = point === null || this.gestures.held ? null : this.screen();
    if (!screen || !this.showing) return 0;
    this.awaited = null;
    if (!screen.has(point)) return 0;
    // Wherever an earlier turn was going, it might hide this point.
    this.showing.camera.halt();
    return screen.showsWell(point) ? 0 : this.turnTo(point, screen.sight, smoothly);
  }

  private turnTo(point: Point, sight: Sight, smoothly = true): number {
    const { position } = at(sight.model.seats, point);
    const pose = this.showing?.camera.facing(sight.vantageOn(point), position);
    return pose ? this.fly(pose, smoothly) : 0;
  }

  /** To the stone nearest the chain's middle, of those that can be seen at all. */
  private turnToChain(chain: readonly Point[]): void {
    const sight = this.screen()?.sight;
    if (!sight) return;
    const placeOf = (point: Point) => at(sight.model.seats, point).position;
    const middle = mean(chain.map(placeOf));
    const inOrder = chain.toSorted(
      (a, b) => distance(placeOf(a), middle) - distance(placeOf(b), middle),
    );
    const canBeSeen = (point: Point) => sight.movedTo(sight.vantageOn(point)).sees(point);
    this.turnTo(inOrder.find(canBeSeen) ?? at(inOrder, 0), sight);
  }

  private fly(pose: Pose, smoothly = true): number {
    const camera = this.showing?.camera;
    if (!camera) return 0;
    const time = camera.flyTo(pose, performance.now());
    const animated = smoothly && this.easel.animated;
    if (!animated) camera.advance(Number.POSITIVE_INFINITY);
    // The point that the mouse was on has moved away from under it.
    queueMicrotask(() => this.handler.hover(null));
    this.easel.request();
    return animated ? time : 0;
  }

  private paint(frame: Frame, now: number): Extent {
    if (!this.showing) return "nothing";
    const { state, model, camera } = this.showing;
    this.attend(true);
    // A board that is taken hold of stops turning by itself.
    if (this.gestures.held) camera.halt();
    camera.advance(now);
    const screen = this.screen();
    if (!screen) return "nothing";
    const isOnBoard = ({ point }: { point: Point }) => screen.has(point);
    const areaOf = ({ centre, radius }: Disc) => {
      const corner = [centre.x - radius, screen.size.y - centre.y - radius] as const;
      const ratio = frame.size.x / screen.size.x;
      return new Vector4(...corner, 2 * radius, 2 * radius).multiplyScalar(ratio).round();
    };
    const extent = this.painter.paint({
      ...frame,
      model,
      shot: camera.shot(),
      farSide: screen.farSide && { shot: camera.farShot(), area: areaOf(screen.farSide) },
      pieces: this.pieces.at(now, state).filter(isOnBoard),
      marks: markingsOf(state).filter(isOnBoard),
      tint: state.tint,
      cleared: clearedPoints(state),
    });
    const isRaised = (point: Point) => Boolean(state.stones[point]) || state.ghost?.point === point;
    this.glass.show(state, (point) => screen.spotOf(point, isRaised(point)), screen.farSide);
    const hidden = (state.alarms ?? []).flatMap((chain) => {
      const colour = state.stones[chain[0] ?? -1];
      const isHidden = chain.every((point) => screen.has(point) && !screen.shows(point));
      return colour && isHidden ? [{ chain, colour }] : [];
    });
    this.overlay.update(screen, hidden, camera.radiusShown * camera.lens.zoom);
    if (this.pieces.moving || camera.flying) this.easel.request();
    return extent;
  }

  private grabsGhost(place: Vector2): boolean {
    const [screen, point] = [this.screen(), this.showing?.state.ghost?.point];
    if (!screen?.has(point) || !screen.shows(point)) return false;
    const pixel = new Vector2((1 + place.x) / 2, (1 - place.y) / 2).multiply(screen.size);
    const isNear = pixel.distanceTo(screen.pixelOfPoint(point)) <= FINGER_REACH;
    return isNear || screen.pointAt(place) === point;
  }

  private gestureHandler(events: ViewEvents): GestureHandler {
    return {
      ...pointing<Vector2>(events, {
        pointAt: (place) => this.screen()?.pointAt(place) ?? null,
        ghost: () => this.showing?.state.ghost?.point,
      }),
      grabsGhost: (place) => this.grabsGhost(place),
      orbit: (around, up) => {
        const camera = this.showing?.camera;
        if (!camera) return;
        // The wood keeps pace with the finger, at any size and zoom.
        const rate = TURN_PER_RADIUS / (camera.radiusShown * camera.lens.zoom * RADIANS_PER_PIXEL);
        this.turn(-around * rate, -up * rate, 0);
      },
      twist: (angle) => this.turn(0, 0, angle),
      zoomAndPan: (factor, from, to) => {
        this.showing?.camera.zoomAndPan(factor, from, to);
        this.easel.cameraMoved();
      },
      released: () => this.easel.request(),
    };
  }
}
