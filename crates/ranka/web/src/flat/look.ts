/** What differs between the styles of the flat board. */
import type { Colour, Point } from "../board/view";
import type { Inks } from "../board/writing";
import type { Layout } from "./layout";
import type { Cell } from "./sheet";

export type Pen = CanvasRenderingContext2D;

export type StoneKind = "living" | "dead" | "ghost";

export interface FlatStone {
  readonly point: Point;
  readonly cell: Cell;
  readonly colour: Colour;
  readonly kind: StoneKind;
}

export interface Look extends Inks {
  /** Lines, and the coordinates. */
  readonly ink: string;
  readonly lettering: { readonly colour: string; readonly weight: number; readonly strip: string };
  /** Territory marks. */
  readonly owners: Readonly<Record<Colour, string>>;
  /** Covers the whole canvas. */
  ground(pen: Pen, layout: Layout): void;
  /** `values` has one for each cell. */
  tint(pen: Pen, layout: Layout, values: ArrayLike<number>): void;
  stones(pen: Pen, layout: Layout, stones: readonly FlatStone[]): void;
  /** Makes what has been drawn fainter, within the clip. */
  dim(pen: Pen, layout: Layout): void;
  finish?(pen: Pen, layout: Layout): void;
}

export const FULL_TURN = 2 * Math.PI;

export function penOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): Pen {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new Error("This browser gives no canvas to draw on");
  return pen;
}

export function blankPen(width: number, height = width): Pen {
  return penOf(Object.assign(document.createElement("canvas"), { width, height }));
}

export function traceCircle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, FULL_TURN);
}
