/** Guessing each next move of the line that is being followed. */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Colour, NodeMove, NodeView } from "../api/generated";
import type { Point, ScreenState } from "../board/view";
import { nodeAt } from "../game/tree";
import type { Study } from "../study/study";
import { regionAround } from "./hint";
import { Table } from "./table";

export type Sides = Colour | "both";

/** What became of the last thing that the player did. */
export type Outcome = "none" | "first" | "found" | "shown" | "missed" | "variation" | "ahead";

const NO_SCORE = { asked: 0, first: 0, run: 0 };
const HINT_TINT = 0.4;

export class Guessing {
  readonly table: Table;
  readonly outcome = signal<Outcome>("none");
  /** Of the moves asked, those found at the first try; `run` counts the latest in a row. */
  readonly score = signal(NO_SCORE);
  readonly misses = signal<readonly Point[]>([]);
  /** The move to be guessed; null while the game goes on by itself or the player looks back. */
  readonly asked = computed((): NodeMove | null => {
    const move = this.isLookingBack ? null : this.nextMove();
    const isOurs = this.sides.value === "both" || this.sides.value === move?.colour;
    return isOurs && move?.point != null ? move : null;
  });

  constructor(
    private readonly nodes: readonly NodeView[],
    private readonly study: Study,
    private readonly sides: ReadonlySignal<Sides>,
  ) {
    this.table = new Table(study);
  }

  /** Keeps hold of the study until the returned function is called. */
  begin(): () => void {
    // A finished game is opened at its end, where there is nothing to guess.
    if (this.study.next.peek() === undefined) this.restart();
    const stopWatching = this.table.watch((node) => {
      if (node < this.table.reached.peek()) return;
      this.table.goTo(this.table.reached.peek());
      this.outcome.value = "ahead";
    });
    const stopFollowing = computed(() => this.playsItself && this.study.current.value).subscribe(
      (node) => {
        if (node === false) this.table.cancel();
        else this.table.later(() => this.advance());
      },
    );
    return () => {
      stopFollowing();
      stopWatching();
    };
  }

  get isLookingBack(): boolean {
    return this.study.current.value !== this.table.reached.value;
  }

  get isOver(): boolean {
    return this.study.next.value === undefined;
  }

  guess(point: Point): void {
    const move = this.asked.peek();
    if (!move) return;
    const misses = this.misses.peek();
    if (point === move.point) this.settle(misses.length === 0 ? "first" : "found");
    else if (this.table.isEmpty(point) && !misses.includes(point)) {
      const isThere = (index: number) => nodeAt(this.nodes, index).move?.point === point;
      batch(() => {
        this.misses.value = [...misses, point];
        this.outcome.value = this.study.variations.peek().some(isThere) ? "variation" : "missed";
      });
    }
  }

  giveUp(): void {
    if (this.asked.peek()) this.settle("shown");
  }

  /** Goes on from the position on show. */
  resumeHere(): void {
    this.reach(this.study.current.peek());
    this.outcome.value = "none";
  }

  restart(): void {
    batch(() => {
      this.reach(0);
      this.score.value = NO_SCORE;
      this.outcome.value = "none";
    });
  }

  /** The record's own markup often points at the next move, and is left off. */
  over(state: ScreenState): ScreenState {
    const move = this.asked.value;
    const misses = move ? this.misses.value : [];
    const bare = { ...state, markers: [], labels: [], lines: [] };
    const shown = this.table.over(bare, move?.colour ?? null, misses);
    if (move?.point == null || misses.length === 0) return shown;
    const { points, middle } = regionAround(state, move.point, misses.length);
    const tint = new Float32Array(state.stones.length);
    for (const point of points) tint[point] = HINT_TINT;
    return { ...shown, tint, focus: middle };
  }

  private get playsItself(): boolean {
    return !this.isOver && !this.isLookingBack && !this.asked.value;
  }

  private nextMove(): NodeMove | null {
    return this.nodes[this.study.next.value ?? -1]?.move ?? null;
  }

  private settle(outcome: Outcome): void {
    const { asked, first, run } = this.score.peek();
    const isFirst = outcome === "first";
    batch(() => {
      this.score.value = {
        asked: asked + 1,
        first: first + Number(isFirst),
        run: isFirst ? run + 1 : 0,
      };
      this.outcome.value = outcome;
      this.advance();
    });
  }

  private advance(): void {
    this.reach(this.study.next.peek() ?? this.study.current.peek());
  }

  private reach(node: number): void {
    batch(() => {
      this.misses.value = [];
      this.table.goTo(node);
    });
  }
}
