/**
 * The photo and the work on it, kept for the life of the browser's tab: a phone reloads a page
 * that it has put to sleep.
 */
import { recall, remember } from "../shell/storage";
import type { Work } from "./position";

const AREA = "sessionStorage";

export function keepWork(work: Work | null): void {
  remember("photo-work", { work }, AREA);
}

export async function keepPhoto(jpeg: Blob): Promise<void> {
  // Should the new one not fit, the old must not come back under the new one's reading.
  remember("photo", {}, AREA);
  const bytes = new Uint8Array(await jpeg.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  remember("photo", { base64 }, AREA);
}

export function keptPhoto(): { jpeg: Blob; work: Work | null } | null {
  const { base64 } = recall("photo", { base64: "" }, AREA);
  if (!base64) return null;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { work } = recall<{ work: Work | null }>("photo-work", { work: null }, AREA);
  return { jpeg: new Blob([bytes], { type: "image/jpeg" }), work };
}
