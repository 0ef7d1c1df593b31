import { Vector2 } from "three";
import type { PointerKind } from "../board/view";

/** What the hand means. Places are normalised: -1 to 1, with y up. */
export interface GestureHandler {
  hover(place: Vector2 | null): void;
  tap(place: Vector2, pointer: PointerKind): void;
  /** Whether a touch that begins here takes hold of the ghost stone. */
  grabsGhost(place: Vector2): boolean;
  dragGhost(place: Vector2): void;
  orbit(around: number, up: number): void;
  zoomAndPan(factor: number, from: Vector2, to: Vector2): void;
  /** Two fingers turned clockwise by this many radians. */
  twist?(angle: number): void;
  /** The last finger or button has been let go. */
  released?(): void;
}

/** How far a press may wander, in CSS pixels, and still be a tap. */
const SLOP: Record<PointerKind, number> = { mouse: 5, pen: 8, touch: 10 };
/** A finger is broad: it takes hold of the ghost stone from this many CSS pixels away. */
export const FINGER_REACH = 22;
export const RADIANS_PER_PIXEL = 0.006;
const PIXELS_PER_WHEEL_LINE = 30;

function kindOf({ pointerType }: PointerEvent): PointerKind {
  return pointerType === "touch" || pointerType === "pen" ? pointerType : "mouse";
}

function pixelOf(event: MouseEvent): Vector2 {
  return new Vector2(event.clientX, event.clientY);
}

/** Tells taps from drags and pinches. Once a press has been anything else it is never a tap. */
export class Gestures {
  private readonly pressed = new Map<number, Vector2>();
  private start = new Vector2();
  private drag: "orbit" | "pan" | "ghost" = "orbit";
  private moved = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly handler: GestureHandler,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    element.addEventListener("pointerdown", (event) => this.press(event), options);
    element.addEventListener("pointermove", (event) => this.move(event), options);
    element.addEventListener("pointerup", (event) => this.release(event), options);
    element.addEventListener("pointercancel", (event) => this.cancel(event), options);
    element.addEventListener("pointerleave", () => handler.hover(null), options);
    element.addEventListener("wheel", (event) => this.wheel(event), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  get held(): boolean {
    return this.pressed.size > 0;
  }

  private place(pixel: Vector2): Vector2 {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return new Vector2(((pixel.x - left) / width) * 2 - 1, 1 - ((pixel.y - top) / height) * 2);
  }

  private press(event: PointerEvent): void {
    // A first finger means that no other is down, even if its release never reached us.
    if (event.isPrimary) this.pressed.clear();
    const pixel = pixelOf(event);
    this.pressed.set(event.pointerId, pixel);
    // Only a real pointer can be captured.
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
    this.moved = this.pressed.size > 1;
    this.start = pixel;
    if (this.moved || event.button !== 0 || event.ctrlKey) this.drag = "pan";
    else if (kindOf(event) === "touch" && this.handler.grabsGhost(this.place(pixel))) {
      this.drag = "ghost";
    } else this.drag = "orbit";
  }

  private move(event: PointerEvent): void {
    const pixel = pixelOf(event);
    const before = this.pressed.get(event.pointerId);
    if (!before) {
      if (kindOf(event) !== "touch") this.handler.hover(this.place(pixel));
      return;
    }
    if (!this.moved && pixel.distanceTo(this.start) <= SLOP[kindOf(event)]) return;
    this.moved = true;
    this.pressed.set(event.pointerId, pixel);
    this.handler.hover(null);
    const other = [...this.pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.pinch(other, before, pixel);
    else if (this.drag === "ghost") this.handler.dragGhost(this.place(pixel));
    else if (this.drag === "pan") this.handler.zoomAndPan(1, this.place(before), this.place(pixel));
    else {
      const turn = pixel.clone().sub(before).multiplyScalar(RADIANS_PER_PIXEL);
      this.handler.orbit(-turn.x, turn.y);
    }
  }

  private pinch(still: Vector2, from: Vector2, to: Vector2): void {
    const span = (finger: Vector2) => Math.max(1, finger.distanceTo(still));
    const middle = (finger: Vector2) => this.place(finger.clone().lerp(still, 0.5));
    this.handler.zoomAndPan(span(to) / span(from), middle(from), middle(to));
    const [before, after] = [from.clone().sub(still), to.clone().sub(still)];
    this.handler.twist?.(Math.atan2(before.cross(after), before.dot(after)));
  }

  private release(event: PointerEvent): void {
    if (!this.pressed.delete(event.pointerId)) return;
    const pointer = kindOf(event);
    const stayed = !this.moved && pixelOf(event).distanceTo(this.start) <= SLOP[pointer];
    if (stayed && this.drag !== "pan") this.handler.tap(this.place(this.start), pointer);
    if (!this.held) this.handler.released?.();
  }

  private cancel(event: PointerEvent): void {
    this.pressed.delete(event.pointerId);
    this.moved = true;
    if (!this.held) this.handler.released?.();
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const pixels = event.deltaY * (inPixels ? 1 : PIXELS_PER_WHEEL_LINE);
    // A pinch on a trackpad arrives as small wheel steps with Control held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.0015));
    const place = this.place(pixelOf(event));
    this.handler.zoomAndPan(factor, place, place);
  }
}
