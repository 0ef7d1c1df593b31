/** Pictures on their way from a file or a camera to the reader. */
import type { Extent } from "./geometry";

export function blankCanvas({ width, height }: Extent) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no memory left for a picture");
  return { canvas, context };
}

/** The largest extent of the same shape whose longer side is within `longest`. */
export function fitted({ width, height }: Extent, longest: number): Extent {
  const scale = Math.min(1, longest / Math.max(width, height));
  const side = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  return { width: side(width), height: side(height) };
}

/** Draws `source` over the whole of a canvas. */
export function cover(
  context: CanvasRenderingContext2D,
  source: CanvasImageSource,
  smoothing: ImageSmoothingQuality = "high",
): void {
  const { width, height } = context.canvas;
  // A diagram may be black lines on nothing, and JPEG would make that black on black.
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = smoothing;
  context.drawImage(source, 0, 0, width, height);
}

export function toJpeg(canvas: HTMLCanvasElement, quality: number): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const settle = (blob: Blob | null) =>
      blob ? resolve(blob) : reject(new Error("The browser could not encode the picture"));
    canvas.toBlob(settle, "image/jpeg", quality);
  });
}
