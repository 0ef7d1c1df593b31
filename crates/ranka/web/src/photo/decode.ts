import { ClientError } from "../api/errors";
import { blankCanvas, cover, fitted } from "../picture/canvas";
import { pictureKind } from "../picture/kind";
import { t } from "../strings";

/** Plenty for the far corner of a 19x19 board, and quick to send from a phone. */
const LONGEST_SIDE = 2000;
const MOST_MEGAPIXELS = 250;

/** A picture as it is read: upright, shrunk, and without its location or other tags. */
export async function decode(file: Blob): Promise<HTMLCanvasElement> {
  const image = new Image();
  try {
    // An image element follows the EXIF orientation, and knows its size before it is decoded.
    const loaded = await new Promise<boolean>((resolve) => {
      image.onload = () => resolve(true);
      image.onerror = () => resolve(false);
      image.src = URL.createObjectURL(file);
    });
    const { naturalWidth: width, naturalHeight: height } = image;
    if (!loaded || width * height === 0) {
      const { heic, unreadable } = t.photo.errors;
      throw new ClientError(
        "bad-request",
        (await pictureKind(file)) === "heic" ? heic : unreadable,
      );
    }
    if (width * height > MOST_MEGAPIXELS * 1e6) {
      throw new ClientError("too-large", t.photo.errors.tooLarge(MOST_MEGAPIXELS));
    }
    const { canvas, context } = blankCanvas(fitted({ width, height }, LONGEST_SIDE));
    cover(context, image);
    return canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
