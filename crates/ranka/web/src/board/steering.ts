/** What the keys can do with each kind of view. */
import type { FlatView } from "../flat";
import { t } from "../strings";
import type { Direction, SurfaceView } from "../surface3d/view";
import { columnOf, nearestOnGrid, pointAcross, rowOf } from "./grid";
import type { Point, ScreenState } from "./view";

export interface Steering {
  /** Where the cursor first appears. */
  start(state: ScreenState): Point | null;
  step(state: ScreenState, from: Point, direction: Direction): Point | null;
  /** Moves a surface as a drag that way would, and says so in words. */
  drag?(direction: Direction): string;
  /** By a step clockwise (1) or the other way (-1). */
  roll?(way: number): void;
  zoom?(factor: number): void;
}

const STEPS: Record<Direction, { across: number; down: number }> = {
  left: { across: -1, down: 0 },
  right: { across: 1, down: 0 },
  up: { across: 0, down: -1 },
  down: { across: 0, down: 1 },
};

/** Four presses bring the next face of a cube to the front. */
const TURN = Math.PI / 8;

export const gridSteering: Steering = {
  start({ grid, lastMove }) {
    if (!grid) return null;
    return lastMove ?? nearestOnGrid(grid, (grid.width - 1) / 2, (grid.height - 1) / 2);
  },
  step({ grid }, from, direction) {
    if (!grid) return null;
    const { across, down } = STEPS[direction];
    return pointAcross(grid, columnOf(grid, from) + across, rowOf(grid, from) + down);
  },
};

export const flatSteering = (view: FlatView): Steering => ({
  ...gridSteering,
  drag: (direction) => (view.slide(STEPS[direction]) ? t.spoken.slid[direction] : t.spoken.noSeam),
  zoom: (factor) => view.zoom(factor),
});

export const surfaceSteering = (view: SurfaceView): Steering => ({
  start: ({ lastMove }) =>
    lastMove != null && view.screenPosition(lastMove) ? lastMove : view.frontPoint(),
  step: (_, from, direction) => view.step(from, direction),
  drag(direction) {
    const { across, down } = STEPS[direction];
    view.turn(across * TURN, -down * TURN, 0);
    return t.spoken.turned[direction];
  },
  roll: (way) => view.turn(0, 0, way * TURN),
  zoom: (factor) => view.zoom(factor),
});
