import type { Surface } from "../board/view";
import { type Carving, carve } from "./carving";
import { Caster } from "./caster";
import { formOf, type Outlook, outlookOn, RADIUS } from "./form";
import { FLATNESS, type Seat, seatsOn } from "./seats";
import { dot, flattened, length } from "./vec";

/** All that is worked out once for a board. */
export interface Model {
  readonly surface: Surface;
  readonly carving: Carving;
  readonly caster: Caster;
  readonly seats: readonly Seat[];
  readonly outlook: Outlook;
  /** The radius of a ball that holds the board with every stone on it. */
  readonly reach: number;
}

const TRIANGLE_BUDGET = 9000;

function reachOf({ position, normal, lifts, radius }: Seat): number {
  const height = Math.abs(dot(position, normal)) + (lifts[0] + 0.8 * FLATNESS) * radius;
  return Math.hypot(height, length(flattened(position, normal)) + radius);
}

export function modelOf(surface: Surface): Model {
  const form = formOf(surface);
  const carving = carve(form, TRIANGLE_BUDGET);
  const caster = new Caster(carving);
  const seats = seatsOn(form, caster);
  const reaches = [
    ...carving.vertices.map(({ position }) => length(position)),
    ...seats.map(reachOf),
  ];
  const reach = reaches.reduce((a, b) => Math.max(a, b), RADIUS);
  return { surface, carving, caster, seats, outlook: outlookOn(form), reach };
}
