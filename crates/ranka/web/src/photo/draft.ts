/** The one photo being worked on. It stays while other screens come and go. */
import { batch, computed, signal } from "@preact/signals";
import { client } from "../api";
import type { ScanQuery } from "../api/client";
import { toJpeg } from "../picture/canvas";
import { decode } from "./decode";
import { keepPhoto, keepWork, keptPhoto } from "./keeping";
import { positionOf, type Work } from "./position";

const QUALITY = 0.9;

export interface Photo {
  readonly canvas: HTMLCanvasElement;
  readonly jpeg: Blob;
  /** Tells it from the one before. */
  readonly serial: number;
}

export const photo = signal<Photo | null>(null);

/** Null until the photo has been read. */
export const work = signal<Work | null>(null);

export const position = computed(() => work.value && positionOf(work.value));

/** The reading under way. */
export const pending = signal<AbortController | null>(null);

/** Why the last reading failed. What was read and corrected before it is still in `work`. */
export const failure = signal<{ error: unknown } | null>(null);

export function change(how: (work: Work) => Work): void {
  if (!work.value) return;
  work.value = how(work.value);
  keepWork(work.value);
}

export function stopReading(): void {
  pending.value?.abort();
  pending.value = null;
  failure.value = null;
}

/** Reads the photo, and says whether that worked. */
export async function read(query: ScanQuery = {}): Promise<boolean> {
  if (!photo.value) return false;
  const reading = new AbortController();
  batch(() => {
    stopReading();
    pending.value = reading;
  });
  try {
    const scan = await client.scan(photo.value.jpeg, { ...query, signal: reading.signal });
    const { starPoints } = await client.board(`${scan.size}`);
    reading.signal.throwIfAborted();
    work.value = { turns: 0, corrections: [], ...work.value, scan, starPoints };
    keepWork(work.value);
    return true;
  } catch (error) {
    if (!reading.signal.aborted) failure.value = { error };
    return false;
  } finally {
    if (!reading.signal.aborted) pending.value = null;
  }
}

function show(canvas: HTMLCanvasElement, jpeg: Blob, done: Work | null): void {
  batch(() => {
    stopReading();
    photo.value = { canvas, jpeg, serial: (photo.value?.serial ?? 0) + 1 };
    work.value = done;
    if (!done) void read();
  });
}

/** Takes up a new photo and begins to read it. One that cannot be opened leaves the last alone. */
export async function openPhoto(file: Blob): Promise<void> {
  const canvas = await decode(file);
  const jpeg = await toJpeg(canvas, QUALITY);
  keepWork(null);
  show(canvas, jpeg, null);
  await keepPhoto(jpeg);
}

/** Brings back what was on show before the page was reloaded. */
export async function restore(): Promise<void> {
  const kept = photo.value ? null : keptPhoto();
  if (!kept) return;
  const canvas = await decode(kept.jpeg);
  if (!photo.value) show(canvas, kept.jpeg, kept.work);
}
