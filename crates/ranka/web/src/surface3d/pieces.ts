/** The stones that a state calls for, with a stone settling and its captures lifting. */
import { MathUtils } from "three";
import type { Move } from "../board/move";
import type { Colour, Contents, Point } from "../board/view";
import { LANDING_TIME } from "../board3d/motion";
import { DEAD, ghostLook, other } from "../board3d/stones";

export interface Piece {
  readonly point: Point;
  readonly colour: Colour;
  readonly opacity: number;
  /** The strength of its shadow. */
  readonly weight: number;
  /** Above its rest, in radii. */
  readonly height: number;
}

const RESTING = { opacity: 1, weight: 1, height: 0 };
const DROP_HEIGHT = 1.5;
const LIFT = { height: 5, wait: LANDING_TIME + 90, time: 520, longestStagger: 350 };

export class Pieces {
  private landing: { point: Point; start: number } | null = null;
  private leaving: { point: Point; colour: Colour; start: number }[] = [];

  get moving(): boolean {
    return this.landing !== null || this.leaving.length > 0;
  }

  /** The stone hangs over its point until `start`. */
  begin({ point, captured, captor }: Move, start: number): void {
    this.landing = { point, start };
    const stagger = Math.min(60, LIFT.longestStagger / captured.length);
    for (const [order, point] of captured.entries()) {
      this.leaving.push({
        point,
        colour: other(captor),
        start: start + LIFT.wait + order * stagger,
      });
    }
  }

  stop(): void {
    this.landing = null;
    this.leaving = [];
  }

  /** Forgets whatever has finished by then. */
  at(now: number, { stones, dead, ghost }: Contents): Piece[] {
    this.leaving = this.leaving.filter(({ start }) => now < start + LIFT.time);
    if (this.landing && now >= this.landing.start + LANDING_TIME) this.landing = null;
    const { landing } = this;
    const isDead = new Set(dead);
    const pieces = stones.flatMap((colour, point): Piece[] => {
      if (!colour) return [];
      const fallen = landing?.point === point ? Math.max(0, now - landing.start) / LANDING_TIME : 1;
      const height = DROP_HEIGHT * (1 - fallen ** 2);
      return [{ ...RESTING, ...(isDead.has(point) && DEAD), point, colour, height }];
    });
    for (const { point, colour, start } of this.leaving) {
      const progress = Math.max(0, now - start) / LIFT.time;
      const opacity = 1 - MathUtils.smoothstep(progress, 0.35, 1);
      pieces.push({ point, colour, opacity, weight: opacity, height: LIFT.height * progress ** 2 });
    }
    if (ghost && !stones[ghost.point]) {
      pieces.push({
        ...RESTING,
        ...ghostLook(ghost.legal),
        point: ghost.point,
        colour: ghost.colour,
      });
    }
    return pieces;
  }
}
