/** Pinching and sliding a square picture within a window onto it. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ScreenPosition } from "../board/view";
import { watchGestures } from "../flat/gestures";
import type { Spot } from "../picture/geometry";

const CLOSEST = 6;

/** `x` and `y` are the place in the middle of the window, as shares of the picture's side. */
interface Zoom {
  readonly scale: number;
  readonly x: number;
  readonly y: number;
}

export const WHOLE: Zoom = { scale: 1, x: 0.5, y: 0.5 };

/** Give `window` as the `ref` of the element. `onTap` is told the place, as `Zoom` gives one. */
export function useZoom(onTap: (place: Spot) => void) {
  const window = useRef<HTMLDivElement>(null);
  const zoom = useSignal(WHOLE);
  const tapped = useRef(onTap);
  tapped.current = onTap;

  const box = () => window.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);

  /** How far a place on the screen is from the middle of the window, in sides of the picture. */
  function offset({ x, y }: ScreenPosition, scale: number): Spot {
    const { left, top, width, height } = box();
    const side = scale * Math.min(width, height);
    return [(x - left - width / 2) / side, (y - top - height / 2) / side];
  }

  function placeAt(position: ScreenPosition): Spot {
    const [right, down] = offset(position, zoom.value.scale);
    return [zoom.value.x + right, zoom.value.y + down];
  }

  /** As near to that as leaves no gap at an edge. */
  function zoomTo({ scale, x, y }: Zoom) {
    const { right, bottom } = box();
    const [halfAcross, halfDown] = offset({ x: right, y: bottom }, scale);
    const within = (at: number, half: number) =>
      half >= 0.5 ? 0.5 : Math.min(1 - half, Math.max(half, at));
    zoom.value = { scale, x: within(x, halfAcross), y: within(y, halfDown) };
  }

  function zoomAndPan(factor: number, from: ScreenPosition, to: ScreenPosition) {
    const scale = Math.min(CLOSEST, Math.max(1, zoom.value.scale * factor));
    const [[x, y], [right, down]] = [placeAt(from), offset(to, scale)];
    zoomTo({ scale, x: x - right, y: y - down });
  }

  useLayoutEffect(() => {
    if (!window.current) return;
    const listening = new AbortController();
    const tap = (position: ScreenPosition) => tapped.current(placeAt(position));
    const unused = () => null;
    watchGestures(
      window.current,
      { tap, zoomAndPan, hover: unused, grabGhost: unused, dragGhost: unused },
      listening.signal,
    );
    return () => listening.abort();
  }, []);

  return { window, zoom: zoom.value, zoomTo };
}
