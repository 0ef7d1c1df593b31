/** The engine's networks, as the host last heard of them. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { client } from "../api";
import type { NeuralNetworks } from "../api/generated";
import { useMe } from "../people/me";

export const BUILT_IN = "built-in";

/** Null until the server has said, and for a guest. */
export const networks = signal<NeuralNetworks | null>(null);

let answers = 0;

export async function change(request: Promise<NeuralNetworks>): Promise<void> {
  networks.value = await request;
  answers += 1;
}

export async function refresh(): Promise<void> {
  const before = answers;
  const latest = await client.networks();
  // What a change has answered meanwhile is newer than this.
  if (answers === before) networks.value = latest;
}

/** Asks afresh when the calling screen opens. */
export function useNetworks(): NeuralNetworks | null {
  const isHost = useMe()?.host === true;
  // Whatever is then done with them meets the same failure, and shows it.
  useEffect(() => void (isHost && refresh().catch(() => {})), [isHost]);
  return isHost ? networks.value : null;
}
