/** A game tree read as problems: who is to solve each, and which lines are right. */
import type { Colour, NodeMove, NodeView } from "../api/generated";
import { nodeAt } from "../game/tree";
import { setsUp } from "../tree/setup";
import { isChoice, type Sign, signOf } from "./signs";

type Children = readonly (readonly number[])[];

/** A position in a problem. Variations that begin with the same moves share their steps. */
export interface Step {
  /** The node that shows it. */
  readonly node: number;
  readonly parent: Step | null;
  /** Null at the start. */
  readonly move: NodeMove | null;
  readonly next: Step[];
  readonly comments: string[];
  sign: Sign | null;
  /** Here or further on, a line is marked right. */
  leadsRight: boolean;
  /** Whatever the solver does from here is marked wrong. */
  doomed: boolean;
  /** Here or further on is a `CHOICE`. */
  chosen: boolean;
  /** The solver has made no mistake on the way here. */
  sound: boolean;
}

/** The node at which each problem is set, in the file's order. */
export function problemStarts(nodes: readonly NodeView[], children: Children): number[] {
  const starts = new Set<number>();
  const waiting = [{ index: 0, start: 0 }];
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    const node = nodeAt(nodes, item.index);
    const isSetting = item.index === 0 || setsUp(node);
    if (node.move && !isSetting) starts.add(item.start);
    else {
      const start = isSetting ? item.index : item.start;
      for (const index of children[item.index]?.toReversed() ?? []) waiting.push({ index, start });
    }
  }
  return [...starts];
}

const STRENGTH = [null, "wrong", "right", "solved"];
const stronger = (a: Sign | null, b: Sign | null) =>
  STRENGTH.indexOf(b) > STRENGTH.indexOf(a) ? b : a;
const isRight = (sign: Sign | null) => sign === "right" || sign === "solved";

function stepAt(node: number, parent: Step | null, move: NodeMove | null): Step {
  const unjudged = { sign: null, leadsRight: false, doomed: false, chosen: false, sound: !parent };
  return { node, parent, move, next: [], comments: [], ...unjudged };
}

export class Problem {
  readonly start: Step;
  readonly solver: Colour;
  /** Parents first. */
  readonly steps: Step[];
  private readonly byNode = new Map<number, Step>();

  constructor(nodes: readonly NodeView[], children: Children, start: number) {
    this.start = stepAt(start, null, null);
    this.steps = [this.start];
    const order = this.gather(nodes, children);
    const stated = nodeAt(nodes, start).toMove;
    const movers = this.start.next.map(({ move }) => move?.colour);
    this.solver = (movers.includes(stated) ? stated : movers[0]) ?? "black";
    this.readSigns(nodes, children, order);
    this.judge();
  }

  stepOf(node: number): Step | undefined {
    return this.byNode.get(node);
  }

  /** The solver's moves that the file knows. */
  tries(step: Step): Step[] {
    return step.next.filter(({ move }) => move?.colour === this.solver);
  }

  /** The replies to choose among; none if it is the solver's turn. */
  replies(step: Step): Step[] {
    const all = step.next.filter(({ move }) => move?.colour !== this.solver);
    if (step.move?.colour !== this.solver && all.length < step.next.length) return [];
    if (!step.sound) {
      const refuting = all.filter(({ doomed }) => doomed);
      return (refuting.length > 0 ? refuting : all).slice(0, 1);
    }
    const answerable = all.filter(({ leadsRight }) => leadsRight);
    const fair = answerable.length > 0 ? answerable : all.filter(({ doomed }) => !doomed);
    const chosen = fair.filter(({ chosen }) => chosen);
    return chosen.length > 0 ? chosen : fair.slice(0, 1);
  }

  /** Null while there is more to play. */
  verdict(step: Step): "right" | "wrong" | null {
    if (step.sign === "solved" && !step.next.some(({ leadsRight }) => leadsRight)) return "right";
    if (this.replies(step).length > 0) return null;
    const tries = this.tries(step);
    if (step.sound) return tries.some(({ sound }) => sound) ? null : "right";
    return tries.length === 0 || step.sign === "wrong" ? "wrong" : null;
  }

  /** A right line, from the first move to the last. */
  solution(): Step[] {
    const line: Step[] = [];
    for (let step: Step | undefined = this.start; step && !this.verdict(step); ) {
      step = this.replies(step)[0] ?? this.tries(step).find(({ sound }) => sound);
      if (step) line.push(step);
    }
    return line;
  }

  /** Makes the steps, and lists the nodes in the file's order. Setup belongs to another problem. */
  private gather(nodes: readonly NodeView[], children: Children): number[] {
    const order: number[] = [];
    const known = new Map<string, Step>();
    const waiting = [this.start.node];
    for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
      const { move, parent } = nodeAt(nodes, index);
      const before = this.byNode.get(parent ?? -1);
      let step = before ?? this.start;
      if (before && move) {
        const key = `${before.node} ${move.colour} ${move.point}`;
        step = known.get(key) ?? stepAt(index, before, move);
        if (!known.has(key)) {
          known.set(key, step);
          before.next.push(step);
          this.steps.push(step);
        }
      }
      this.byNode.set(index, step);
      order.push(index);
      for (const child of children[index]?.toReversed() ?? []) {
        if (!setsUp(nodeAt(nodes, child))) waiting.push(child);
      }
    }
    return order;
  }

  /**
   * A mark at the head of a variation holds for as long as the variation runs along the same
   * moves as others, and takes effect where it leaves them.
   */
  private readSigns(nodes: readonly NodeView[], children: Children, order: number[]): void {
    const lines = new Map<Step | undefined, number>();
    for (const index of order) {
      const step = this.stepOf(index);
      if (nodeAt(nodes, index).move) lines.set(step, (lines.get(step) ?? 0) + 1);
    }
    const carried = new Map<number, Sign | null>();
    const isHeading = new Set<number>();
    for (const index of order) {
      const [node, step = this.start] = [nodeAt(nodes, index), this.stepOf(index)];
      const [parent, [first]] = [node.parent ?? -1, children[index] ?? []];
      const isFork = index !== this.start.node && (children[parent]?.length ?? 0) > 1;
      if (!node.move && (isFork || isHeading.has(parent))) isHeading.add(index);
      const isShared = isHeading.has(index) || (lines.get(step) ?? 0) > 1;
      const isSetting = step === this.start && !isShared;
      const sign = (isSetting ? null : signOf(node, this.solver)) ?? carried.get(index) ?? null;
      if (isShared && first !== undefined) carried.set(first, sign);
      else if (step !== this.start && !isHeading.has(index)) {
        step.sign = stronger(step.sign, sign);
        if (node.comment) step.comments.push(node.comment);
      } else if (isSetting && node.comment) step.comments.push(node.comment);
      step.chosen ||= isChoice(node);
    }
  }

  private judge(): void {
    for (const step of this.steps.toReversed()) {
      const { next, sign } = step;
      const leadsOn = next.some(({ leadsRight }) => leadsRight);
      step.leadsRight = isRight(sign) || (leadsOn && sign !== "wrong");
      const isLost = next.length > 0 && next.every(({ doomed }) => doomed);
      step.doomed = sign === "wrong" || (isLost && !step.leadsRight);
      step.chosen ||= next.some(({ chosen }) => chosen);
    }
    for (const step of this.steps) {
      if (!step.sound) continue;
      for (const reply of step.next) reply.sound = reply.move?.colour !== this.solver;
      for (const right of this.rightTries(step)) right.sound = true;
    }
  }

  /** Those marked right; or else, where only mistakes are marked, the others; or else the first. */
  private rightTries(step: Step): Step[] {
    const tries = this.tries(step);
    const marked = tries.filter(({ leadsRight }) => leadsRight);
    if (marked.length > 0) return marked;
    const open = tries.filter(({ doomed }) => !doomed);
    if (open.length === 0 && step === this.start) return tries.slice(0, 1);
    return open.length < tries.length ? open : tries.slice(0, 1);
  }
}
