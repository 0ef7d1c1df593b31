import type { Contents, Point } from "../board/view";
import { hasWriting, type Spot, WOOD_INKS, Writer } from "../board/writing";

interface Hole {
  readonly centre: { readonly x: number; readonly y: number };
  readonly radius: number;
}

/**
 * A clear canvas over a 3D picture, for its labels, badges and lines. It has the screen's own
 * pixels however coarse the picture is, and exists only while there is something on it.
 */
export class Glass {
  private canvas: HTMLCanvasElement | null = null;

  constructor(private readonly picture: HTMLCanvasElement) {}

  /** `spotOf` and `hole`, where nothing is drawn, are in CSS pixels from the picture's top left. */
  show(contents: Contents, spotOf: (point: Point) => Spot | null, hole?: Hole | null): void {
    if (!hasWriting(contents)) {
      this.remove();
      return;
    }
    this.canvas ??= this.mount();
    const { canvas } = this;
    const ratio = devicePixelRatio;
    const bounds = this.picture.getBoundingClientRect();
    const [width, height] = [Math.round(bounds.width * ratio), Math.round(bounds.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, width, height);
    new Writer(pen, WOOD_INKS, ratio, (point) => {
      const spot = spotOf(point);
      if (!spot) return [];
      return [{ ...spot, x: spot.x * ratio, y: spot.y * ratio, radius: spot.radius * ratio }];
    }).write(contents);
    if (!hole) return;
    pen.save();
    pen.globalCompositeOperation = "destination-out";
    pen.beginPath();
    pen.arc(hole.centre.x * ratio, hole.centre.y * ratio, hole.radius * ratio, 0, 2 * Math.PI);
    pen.fill();
    pen.restore();
  }

  remove(): void {
    this.canvas?.remove();
    this.canvas = null;
  }

  private mount(): HTMLCanvasElement {
    const canvas = Object.assign(document.createElement("canvas"), { className: "glass" });
    Object.assign(canvas.style, {
      position: "absolute",
      inset: "0",
      width: "100%",
      height: "100%",
      pointerEvents: "none",
    });
    this.picture.after(canvas);
    return canvas;
  }
}
