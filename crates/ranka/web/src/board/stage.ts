import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Point, PointerKind, ScreenState } from "./view";

/** What a screen puts on the board, and what it does with the pointer and the keys. */
export interface BoardSource {
  readonly state: ReadonlySignal<ScreenState>;
  /** The number of the move on show, for the sun. */
  readonly move?: ReadonlySignal<number>;
  /** A record is being stepped through: the arrow keys are the screen's, and moves pass the time. */
  readonly stepping?: boolean;
  /** What a screen reader is told of the keys, where choosing a point does not play there. */
  readonly help?: string;
  /** The mouse, the keyboard's cursor or a finger has come to rest on a point, or left. */
  hover?(point: Point | null): void;
  /** A point was chosen. Where `hover` showed a legal ghost stone, a finger has confirmed it. */
  pick?(point: Point, pointer: PointerKind | "keyboard"): void;
  pass?(): void;
}

/** Outlives its source, so that the board keeps its stones while the next screen loads. */
export const shownState = signal<ScreenState | null>(null);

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
