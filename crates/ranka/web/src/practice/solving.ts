/** Solving the problems of a record, with the replies played for the solver. */
import { batch, computed, signal } from "@preact/signals";
import type { NodeView } from "../api/generated";
import type { Label, Point, ScreenState } from "../board/view";
import type { Study } from "../study/study";
import { Problem, problemStarts, type Step } from "./problem";
import { spoken } from "./signs";
import { REPLY_MS, Table } from "./table";

/** `unknown` follows a move that the file does not have, and `ahead` a try at stepping forward. */
export type Phase = "asking" | "replying" | "unknown" | "ahead" | "right" | "wrong" | "shown";

/** Each move of a solution stays this long before the next. */
const SHOWN_MS = 1.6 * REPLY_MS;

export class Solving {
  readonly starts: readonly number[];
  readonly index = signal(0);
  readonly phase = signal<Phase>("asking");
  /** The problems that were solved with no mistake and no look at the solution. */
  readonly solved = signal<ReadonlySet<number>>(new Set());
  readonly problem = computed(
    () => new Problem(this.nodes, this.study.children, this.starts[this.index.value] ?? 0),
  );
  /** The answer is out, and the player may look round the tree. */
  readonly isOpen = computed(() => this.phase.value === "right" || this.phase.value === "shown");
  readonly table: Table;
  private readonly misses = signal<readonly Point[]>([]);
  private readonly spoilt = new Set<number>();

  constructor(
    private readonly nodes: readonly NodeView[],
    private readonly study: Study,
    private readonly random = Math.random,
  ) {
    this.starts = problemStarts(nodes, study.children);
    this.table = new Table(study);
    const line = study.line.peek().slice(0, study.depth.peek() + 1);
    const start = line.findLast((node) => this.starts.includes(node));
    this.index.value = Math.max(0, this.starts.indexOf(start ?? -1));
  }

  /** Sets the problem, and keeps hold of the study until the returned function is called. */
  begin(): () => void {
    this.open();
    return this.table.watch((node) => this.strayed(node));
  }

  open(index = this.index.peek()): void {
    batch(() => {
      this.index.value = index;
      this.reach(this.problem.peek().start);
    });
  }

  /** Null is a pass. */
  play(point: Point | null): void {
    if (!this.isAsking || (point !== null && !this.table.isEmpty(point))) return;
    const tried = this.problem
      .peek()
      .tries(this.step)
      .find(({ move }) => move?.point === point);
    if (tried) this.reach(tried);
    else {
      this.spoilt.add(this.index.peek());
      batch(() => {
        this.phase.value = "unknown";
        if (point !== null) this.misses.value = [...this.misses.peek(), point];
      });
    }
  }

  showSolution(): void {
    const problem = this.problem.peek();
    const line = problem.solution();
    const show = (step: Step) => {
      this.table.goTo(step.node);
      const next = line.shift();
      if (next) this.table.later(() => show(next), SHOWN_MS);
    };
    this.spoilt.add(this.index.peek());
    batch(() => {
      this.phase.value = "shown";
      this.misses.value = [];
      // So that the slider and the keys follow the solution.
      this.study.goTo((line.at(-1) ?? problem.start).node);
      show(problem.start);
    });
  }

  /** What the file says here, or else said last. */
  get comment(): string {
    let step = this.problem.value.stepOf(this.study.current.value);
    if (!step) return spoken(this.study.node.value.comment);
    // The comment on the solver's move would be gone too soon after the reply.
    const said = ({ comments }: Step) => spoken(comments.join("\n"));
    if (!said(step) && step.move?.colour !== this.problem.value.solver) step = step.parent ?? step;
    return said(step);
  }

  /** Whether the file has the solver pass anywhere. */
  get mayPass(): boolean {
    const { steps, solver } = this.problem.value;
    return steps.some(({ move }) => move?.colour === solver && move.point === null);
  }

  get isAsking(): boolean {
    return ["asking", "unknown", "ahead"].includes(this.phase.value);
  }

  over(state: ScreenState): ScreenState {
    const problem = this.problem.value;
    const shown = this.table.over(state, this.isAsking ? problem.solver : null, this.misses.value);
    if (!this.isOpen.value) return shown;
    const played: Step[] = [];
    let step = problem.stepOf(this.study.current.value);
    for (; step?.parent; step = step.parent) played.push(step);
    const numbers = new Map<Point, Label>();
    for (const [order, { move }] of played.reverse().entries()) {
      const point = move?.point ?? -1;
      if (state.stones[point]) numbers.set(point, { point, text: `${order + 1}` });
    }
    for (const label of state.labels ?? []) numbers.set(label.point, label);
    return { ...shown, labels: [...numbers.values()] };
  }

  private get step(): Step {
    const problem = this.problem.peek();
    return problem.stepOf(this.table.reached.peek()) ?? problem.start;
  }

  private reach(step: Step): void {
    const [problem, index] = [this.problem.peek(), this.index.peek()];
    const verdict = problem.verdict(step);
    const replies = verdict ? [] : problem.replies(step);
    const reply = replies[Math.floor(this.random() * replies.length)];
    if (reply) this.table.later(() => this.reach(reply));
    else this.table.cancel();
    if (!step.sound) this.spoilt.add(index);
    batch(() => {
      this.table.goTo(step.node);
      this.misses.value = [];
      this.phase.value = verdict ?? (reply ? "replying" : "asking");
      if (verdict === "right" && !this.spoilt.has(index)) {
        this.solved.value = new Set(this.solved.peek()).add(index);
      }
    });
  }

  /** Stepping back takes a move back. Stepping forward would give the answer away. */
  private strayed(node: number): void {
    const problem = this.problem.peek();
    if (this.isOpen.peek()) {
      this.table.cancel();
      const other = this.starts.indexOf(node);
      if (other >= 0 && other !== this.index.peek()) this.open(other);
      return;
    }
    let step = problem.stepOf(node) ?? problem.start;
    if (node > this.table.reached.peek()) {
      this.table.goTo(this.table.reached.peek());
      if (this.isAsking) this.phase.value = "ahead";
      return;
    }
    while (step.parent && problem.replies(step).length > 0) step = step.parent;
    this.reach(step);
  }
}
