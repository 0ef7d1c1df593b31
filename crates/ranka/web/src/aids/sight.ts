import type {
  Chain,
  Estimate,
  GameView,
  Hint,
  IllegalPoint,
  Overlays,
  Preview,
} from "../api/generated";
import type { Point } from "../board/view";
import type { Switches } from "./switches";

/** All that is known so far of the position being looked at. */
export interface Sight {
  readonly game: GameView;
  readonly node: number;
  readonly point: Point | null;
  readonly on: Switches;
  readonly overlays?: Overlays;
  readonly preview?: Preview;
  readonly estimate?: Estimate;
  readonly hint?: Hint;
  readonly illegal: readonly IllegalPoint[];
}

export function chainAt(chains: readonly Chain[], point: Point | null): Chain | undefined {
  return point === null ? undefined : chains.find(({ stones }) => stones.includes(point));
}

export const isInAtari = ({ liberties }: Chain) => liberties.length === 1;
