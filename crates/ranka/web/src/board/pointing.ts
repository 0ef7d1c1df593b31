import type { Point, PointerKind, ViewEvents } from "./view";

/** How a view finds points. `Place` is whatever its gestures use for a place on the screen. */
export interface Finder<Place> {
  pointAt(place: Place): Point | null;
  /** Where a dragged ghost goes, if that is not simply the point at the place. */
  dropAt?(place: Place): Point | null;
  ghost(): Point | undefined;
}

/** The part of a gesture handler that every view shares: places in, events about points out. */
export function pointing<Place>(events: ViewEvents, finder: Finder<Place>) {
  let hovered: Point | null = null;
  return {
    hover(place: Place | null): void {
      const point = place === null ? null : finder.pointAt(place);
      if (point === hovered) return;
      hovered = point;
      events.hover?.(point);
    },
    tap(place: Place, pointer: PointerKind): void {
      const point = finder.pointAt(place);
      if (point !== null) events.pick?.(point, pointer);
    },
    dragGhost(place: Place): void {
      const point = (finder.dropAt ?? finder.pointAt)(place);
      if (point !== null && point !== finder.ghost()) events.dragGhost?.(point);
    },
  };
}
