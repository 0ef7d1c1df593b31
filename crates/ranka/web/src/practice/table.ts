/** What guessing and solving share: a hold on the study's place, and a stone to play. */
import { effect, signal, untracked } from "@preact/signals";
import type { Colour, Point, ScreenState } from "../board/view";
import type { Study } from "../study/study";

/** How long the other side seems to think. */
export const REPLY_MS = 500;

export class Table {
  /** The node that the exercise has reached. */
  readonly reached;
  private readonly pointed = signal<Point | null>(null);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly study: Study) {
    this.reached = signal(study.current.peek());
  }

  /** Tells `strayed` whenever the player steps elsewhere, until the returned function is called. */
  watch(strayed: (node: number) => void): () => void {
    const stop = effect(() => {
      const node = this.study.current.value;
      if (node !== this.reached.peek()) untracked(() => strayed(node));
    });
    return () => {
      stop();
      this.cancel();
    };
  }

  goTo(node: number): void {
    this.reached.value = node;
    this.study.goTo(node);
  }

  /** Takes the place of whatever was still to come. */
  later(act: () => void, milliseconds = REPLY_MS): void {
    this.cancel();
    this.timer = setTimeout(act, milliseconds);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  readonly hover = (point: Point | null) => {
    this.pointed.value = point;
  };

  isEmpty(point: Point): boolean {
    return !this.study.source.state.peek().stones[point];
  }

  /** The board with a stone under the pointer, and a cross on each point that was tried in vain. */
  over(state: ScreenState, colour: Colour | null, misses: readonly Point[]): ScreenState {
    const point = this.pointed.value;
    const isOpen = point !== null && !state.stones[point] && !misses.includes(point);
    const crosses = misses.map((point) => ({ point, shape: "cross", tone: "bad" }) as const);
    return {
      ...state,
      ghost: colour && isOpen ? { point, colour, legal: true } : null,
      markers: [...(state.markers ?? []), ...crosses],
    };
  }
}
