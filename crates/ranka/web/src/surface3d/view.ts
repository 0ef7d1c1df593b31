/** What a view of a surface offers beyond any other view. Importing this loads no three.js. */
import type { BoardView, Point, SurfaceState, ViewEvents, ViewOptions } from "../board/view";

/** As seen on the screen. */
export type Direction = "left" | "right" | "up" | "down";

export interface SurfaceView extends BoardView<SurfaceState> {
  /**
   * In radians. The side that faces the player moves to the right and upwards, as if dragged so,
   * and rolls clockwise.
   */
  turn(right: number, up: number, roll: number): void;
  /** Above 1 the board comes nearer. */
  zoom(factor: number): void;
  /** The neighbour that lies most nearly that way, even round a corner; null if none does. */
  step(point: Point, direction: Direction): Point | null;
  /** The visible point nearest the middle of the view; null before there is a board. */
  frontPoint(): Point | null;
}

export type MountSurfaceView = (
  container: HTMLElement,
  events: ViewEvents,
  options?: Partial<ViewOptions>,
) => SurfaceView;
