import { useLayoutEffect, useRef } from "preact/hooks";

/** A trackpad sends many small steps, which count as one notch of a wheel when they come to this. */
const NOTCH_PIXELS = 40;

/** On a solid the wheel goes on zooming, as it does everywhere with Control held. */
const STEPPING = ".board:not([data-view=surface]), .stepper-row";

/** The wheel over the board or the slider steps through the moves. */
export function useWheel(step: (by: number) => void): void {
  const latest = useRef(step);
  latest.current = step;
  useLayoutEffect(() => {
    let gathered = 0;
    function turn(event: WheelEvent) {
      const { target, deltaY, deltaMode, ctrlKey, metaKey } = event;
      if (ctrlKey || metaKey || !(target instanceof Element && target.closest(STEPPING))) return;
      event.preventDefault();
      event.stopPropagation();
      if (gathered * deltaY < 0) gathered = 0;
      gathered += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * NOTCH_PIXELS;
      if (Math.abs(gathered) < NOTCH_PIXELS) return;
      latest.current(Math.sign(gathered));
      gathered = 0;
    }
    addEventListener("wheel", turn, { capture: true, passive: false });
    return () => removeEventListener("wheel", turn, { capture: true });
  }, []);
}
