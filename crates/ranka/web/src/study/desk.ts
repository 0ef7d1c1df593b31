import { computed, type ReadonlySignal, signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameView } from "../api/generated";
import type { BoardSource } from "../board/stage";
import type { ScreenState } from "../board/view";
import type { Study } from "./study";

/** What each tab of the study room is given. Both may be new objects after the record changes. */
export interface DeskProps {
  game: GameView;
  study: Study;
}

/** The same as one signal, for what is to outlast the record's changes. */
export function useDeskSignal({ game, study }: DeskProps): ReadonlySignal<DeskProps> {
  const held = useSignal({ game, study });
  useLayoutEffect(() => {
    held.value = { game, study };
  }, [held, game, study]);
  return held;
}

/** What the open tab does with the board. */
export interface Layer extends Pick<BoardSource, "hover" | "pick" | "pass"> {
  /** Draws over the position. It runs again when a signal that it reads changes. */
  over?(state: ScreenState): ScreenState;
  /** Nothing may give the next move away: no marks of variations, no tree and no aids. */
  readonly secretive?: boolean;
}

export const layer = signal<Layer | null>(null);

/** Lays this on the board while the calling component lives. Its `pick` replaces the study's own. */
export function useLayer(laid: Layer | null): void {
  const latest = useRef(laid);
  // With no gap between one and the next, in which a finger's ghost stone would be dropped.
  useLayoutEffect(() => {
    layer.value = latest.current = laid;
  }, [laid]);
  useLayoutEffect(
    () => () => {
      if (layer.peek() === latest.current) layer.value = null;
    },
    [],
  );
}

/** `unaided` is the same board without the aids, which a secretive layer is drawn over. */
export function layered(plain: BoardSource, unaided = plain): BoardSource {
  return {
    ...plain,
    state: computed(() => {
      const under = (layer.value?.secretive ? unaided : plain).state.value;
      return layer.value?.over?.(under) ?? under;
    }),
    hover(point) {
      plain.hover?.(point);
      layer.peek()?.hover?.(point);
    },
    pick: (point, pointer) => (layer.peek()?.pick ?? plain.pick)?.(point, pointer),
    pass: () => layer.peek()?.pass?.(),
  };
}
