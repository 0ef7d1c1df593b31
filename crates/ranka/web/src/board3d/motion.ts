/** Movement worked out from two states: a stone comes down, and its captures travel to the lid. */
import { MathUtils } from "three";
import type { Move } from "../board/move";
import type { BoardState, Colour, Point } from "../board/view";
import type { Layout } from "./layout";
import { boardStone, boardStones, COLOURS, lidStones, other, type Stone } from "./stones";

const { clamp, smootherstep } = MathUtils;

/** Milliseconds. */
export const LANDING_TIME = 110;
const FLIGHT_TIME = 620;
const LONGEST_STAGGER = 450;
const DROP_HEIGHT = 0.7;

interface Flight {
  readonly from: Point;
  readonly captor: Colour;
  readonly slot: number;
  readonly start: number;
}

export class Motion {
  private landing: { point: Point; start: number } | null = null;
  private flights: Flight[] = [];

  get active(): boolean {
    return this.landing !== null || this.flights.length > 0;
  }

  /** `prisoners` is the captor's count after the move. */
  begin({ point, captured, captor }: Move, prisoners: number, now: number): void {
    this.landing = { point, start: now };
    const stagger = Math.min(70, LONGEST_STAGGER / captured.length);
    const firstSlot = Math.max(0, prisoners - captured.length);
    captured.forEach((from, order) => {
      const start = now + LANDING_TIME + 90 + order * stagger;
      this.flights.push({ from, captor, slot: firstSlot + order, start });
    });
  }

  stop(): void {
    this.landing = null;
    this.flights = [];
  }

  /** The stones of the board and the lids at a moment. Forgets whatever has finished by then. */
  stonesAt(now: number, state: BoardState, layout: Layout, offTrue: boolean): Stone[] {
    this.flights = this.flights.filter(({ start }) => now < start + FLIGHT_TIME);
    if (this.landing && now >= this.landing.start + LANDING_TIME) this.landing = null;

    const onBoard = boardStones(state, offTrue);
    const falling = this.landing && onBoard.get(this.landing.point);
    if (this.landing && falling) {
      const progress = clamp((now - this.landing.start) / LANDING_TIME, 0, 1);
      falling.centre.y += DROP_HEIGHT * (1 - progress ** 2);
    }
    const stones = [...onBoard.values()];
    for (const captor of COLOURS) {
      const slots = lidStones(layout, captor);
      const flights = this.flights.filter((flight) => flight.captor === captor);
      const arrived = Math.min(state.prisoners?.[captor] ?? 0, ...flights.map(({ slot }) => slot));
      stones.push(...slots.slice(0, arrived));
      for (const { from, slot, start } of flights) {
        const origin = boardStone(state.grid, from, other(captor), offTrue);
        const target = slots[slot] ?? slots.at(-1) ?? origin;
        stones.push(inFlight(origin, target, clamp((now - start) / FLIGHT_TIME, 0, 1), layout));
      }
    }
    return stones;
  }
}

/** Up, across, and down only once past the board's edge. */
function inFlight(from: Stone, to: Stone, progress: number, layout: Layout): Stone {
  const across = smootherstep(progress, 0.08, 0.85);
  const centre = from.centre.clone().lerp(to.centre, across);
  const beyond = (stone: Pick<Stone, "centre">) =>
    Math.max(
      Math.abs(stone.centre.x) - layout.halfWidth,
      Math.abs(stone.centre.z) - layout.halfDepth,
    );
  const clear = smootherstep(beyond({ centre }), 0.5, beyond(to) * 0.8);
  const descent = clear * smootherstep(progress, 0.6, 1);
  const carried = from.centre.y + 1.3 * smootherstep(progress, 0, 0.3);
  centre.y = MathUtils.lerp(carried, to.centre.y, descent);
  const axis = from.axis.clone().lerp(to.axis, across).normalize();
  return { ...from, centre, axis, place: clear > 0 ? "lid" : "board" };
}
