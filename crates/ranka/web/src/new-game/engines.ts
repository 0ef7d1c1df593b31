import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import type { EngineInfo } from "../api/generated";

/** The outside engines that the host has named; none until they are known. */
export function useEngines(): readonly EngineInfo[] {
  const [engines, setEngines] = useState<EngineInfo[]>([]);
  useEffect(() => {
    // Without the list, Ranka's own engine is still there to choose.
    client.engines().then(setEngines, () => {});
  }, []);
  return engines;
}
