import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { BoardState, Point, PointerKind } from "./view";

/** What a screen puts on the board, and what it does with the pointer. */
export interface BoardSource {
  readonly state: ReadonlySignal<BoardState>;
  hover?(point: Point | null): void;
  pick?(point: Point, pointer: PointerKind): void;
}

/** Outlives its source, so that the board keeps its stones while the next screen loads. */
export const shownState = signal<BoardState | null>(null);

export const activeSource = signal<BoardSource | null>(null);

/** Puts `source` on the board for as long as the calling component lives. */
export function useBoard(source: BoardSource): void {
  useLayoutEffect(() => {
    activeSource.value = source;
    const stop = effect(() => {
      shownState.value = source.state.value;
    });
    return () => {
      stop();
      if (activeSource.peek() === source) activeSource.value = null;
    };
  }, [source]);
}
