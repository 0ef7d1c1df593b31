import type { DiagramRequest, DiagramView } from "./generated";
import type { Transport } from "./transport";

/** Diagrams of a game or a record. */
export interface Diagrams {
  diagram(id: string, request: DiagramRequest, signal?: AbortSignal): Promise<DiagramView>;
}

export function httpDiagrams({ gamePath, json }: Transport): Diagrams {
  return {
    diagram(id, request, signal) {
      const given = Object.entries(request).filter(([, value]) => value !== undefined);
      const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
      return json("GET", `${gamePath(id)}/diagram?${query}`, undefined, signal);
    },
  };
}
