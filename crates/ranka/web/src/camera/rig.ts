/** How this browser films a recording, kept so that it goes on after a reload. */
import type { Corners, Extent } from "../picture/geometry";
import { recall, remember } from "../shell/storage";

/** A grid that was marked by hand, on frames of this extent. */
export interface HandGrid extends Extent {
  readonly corners: Corners;
  readonly size: number | null;
}

export interface Rig {
  /** The recording that was filmed last. */
  readonly id: string;
  /** Empty for the rear camera. */
  readonly device: string;
  readonly on: boolean;
  readonly grid: HandGrid | null;
}

/** Only the choice of camera passes from one recording to the next. */
export function rigFor(id: string): Rig {
  const fresh: Rig = { id: "", device: "", on: false, grid: null };
  const kept = recall("camera", fresh);
  return kept.id === id ? kept : { ...fresh, id, device: kept.device };
}

export const keepRig = (rig: Rig) => remember("camera", rig);
