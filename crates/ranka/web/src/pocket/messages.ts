/** What passes between the page and a worker. `crates/pocket/src/line.rs` is the other end. */
import type { GameSummary, ImportProgress, ModelProgress } from "../api/generated";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The store reads only these fields of it, and keeps the rest as they come. */
export interface Row {
  summary: Pick<GameSummary, "id">;
  seq: number;
}

export interface Write {
  row: Row;
  event: string | null;
  fileBytes: number;
}

export interface Head {
  method: string;
  path: string;
  query: string;
  contentType: string;
}

export interface Standing {
  seq: number;
  awaitsEngine: boolean;
  dueInMs: number | null;
}

export type ToWorker =
  | ({ type: "request"; uptime: number } & Head)
  | { type: "loaded"; game: { row: Row; events: string[] } | null }
  | { type: "rows"; rows: Row[] }
  | { type: "written"; done: boolean };

export type FromWorker =
  | { type: "load"; id: string; after: number }
  | { type: "rows" }
  | { type: "write"; writes: Write[] }
  | { type: "delete"; id: string }
  | { type: "import"; writes: Write[]; progress: ImportProgress }
  | { type: "progress"; progress: ModelProgress }
  | { type: "reply"; status: number; contentType: string; standing: Standing | null }
  | { type: "failed"; cause: string };

export interface Parcel<Message> {
  message: Message;
  bytes?: Bytes;
}
