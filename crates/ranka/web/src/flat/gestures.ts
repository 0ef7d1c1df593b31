import type { PointerKind, ScreenPosition } from "../board/view";

/** What the hand means. */
export interface GestureHandler {
  hover(place: ScreenPosition | null): void;
  tap(place: ScreenPosition, pointer: PointerKind): void;
  /** Where the ghost stone is, if a touch that begins here takes hold of it. */
  grabGhost(place: ScreenPosition): ScreenPosition | null;
  dragGhost(place: ScreenPosition): void;
  zoomAndPan(factor: number, from: ScreenPosition, to: ScreenPosition): void;
}

/** How far a press may wander, in CSS pixels, and still be a tap. */
const SLOP: Record<PointerKind, number> = { mouse: 5, pen: 8, touch: 10 };
const PIXELS_PER_WHEEL_LINE = 30;

const kindOf = ({ pointerType }: PointerEvent): PointerKind =>
  pointerType === "touch" || pointerType === "pen" ? pointerType : "mouse";

const placeOf = (event: MouseEvent): ScreenPosition => ({ x: event.clientX, y: event.clientY });

export const distance = (a: ScreenPosition, b: ScreenPosition) => Math.hypot(a.x - b.x, a.y - b.y);

/** Tells taps from drags and pinches. Once a press has been anything else it is never a tap. */
export function watchGestures(element: HTMLElement, handler: GestureHandler, signal: AbortSignal) {
  const pressed = new Map<number, ScreenPosition>();
  let start: ScreenPosition = { x: 0, y: 0 };
  let ghost: ScreenPosition | null = null;
  let mayTap = false;

  function press(event: PointerEvent) {
    // A first finger means that no other is down, even if its release never reached us.
    if (event.isPrimary) pressed.clear();
    start = placeOf(event);
    pressed.set(event.pointerId, start);
    // Only a real pointer can be captured.
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    mayTap = pressed.size === 1 && event.button === 0 && !event.ctrlKey;
    ghost = mayTap && kindOf(event) === "touch" ? handler.grabGhost(start) : null;
  }

  function pinch(still: ScreenPosition, from: ScreenPosition, to: ScreenPosition) {
    const span = (finger: ScreenPosition) => Math.max(1, distance(finger, still));
    const middle = ({ x, y }: ScreenPosition) => ({ x: (x + still.x) / 2, y: (y + still.y) / 2 });
    handler.zoomAndPan(span(to) / span(from), middle(from), middle(to));
  }

  function move(event: PointerEvent) {
    const place = placeOf(event);
    const before = pressed.get(event.pointerId);
    if (!before) {
      if (kindOf(event) !== "touch") handler.hover(place);
      return;
    }
    if (mayTap && distance(place, start) <= SLOP[kindOf(event)]) return;
    mayTap = false;
    pressed.set(event.pointerId, place);
    handler.hover(null);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(other, before, place);
    else if (!ghost) handler.zoomAndPan(1, before, place);
    // The stone keeps its distance from the finger, so it can be held where it stays in sight.
    else handler.dragGhost({ x: ghost.x + place.x - start.x, y: ghost.y + place.y - start.y });
  }

  function release(event: PointerEvent) {
    if (!pressed.delete(event.pointerId) || !mayTap) return;
    if (distance(placeOf(event), start) <= SLOP[kindOf(event)]) handler.tap(start, kindOf(event));
  }

  function cancel(event: PointerEvent) {
    pressed.delete(event.pointerId);
    mayTap = false;
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const pixels = event.deltaY * (inPixels ? 1 : PIXELS_PER_WHEEL_LINE);
    // A pinch on a trackpad arrives as small wheel steps with Control held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.0015));
    handler.zoomAndPan(factor, placeOf(event), placeOf(event));
  }

  const options = { signal, passive: false };
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", cancel, options);
  element.addEventListener("pointerleave", () => handler.hover(null), options);
  element.addEventListener("wheel", wheel, options);
  element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
}
