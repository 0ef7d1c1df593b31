import { computed, signal } from "@preact/signals";
import { openAids, type Subject } from "../aids";
import type { BoardSource } from "../board/stage";
import type { Point } from "../board/view";

/** A screen's board with the aids drawn over it, for the position that `look` gives. */
export function withAids(plain: BoardSource, look: () => Omit<Subject, "point">) {
  const point = signal<Point | null>(null);
  const aids = openAids(() => ({ ...look(), point: point.value }));
  const source: BoardSource = {
    ...plain,
    state: computed(() => aids.over(plain.state.value)),
    hover(at) {
      point.value = at;
      plain.hover?.(at);
    },
  };
  return { aids, source };
}
