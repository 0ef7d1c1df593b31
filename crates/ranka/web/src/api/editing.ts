import type { Place } from "./client";
import type {
  BoardChoice,
  Committed,
  Edited,
  EditRequest,
  MadeRecord,
  PresentingRequest,
  TurnView,
} from "./generated";
import type { Transport } from "./transport";

const POINTING_MS = 5000;

/** What a game's watcher may also listen for. */
export interface PointerWatcher {
  /** The id of the node that a review's controller is at; null while the server does not know. */
  pointed?(node: number | null): void;
}

/** Changing a record, and giving a review to others. */
export interface Editing {
  newRecord(board: BoardChoice): Promise<MadeRecord>;
  /** Makes us a record of any game, and says where the node with this index is in it. */
  copy(id: string, node: number): Promise<MadeRecord>;
  edit(id: string, request: EditRequest): Promise<Edited>;
  turn(place: Place): Promise<TurnView>;
  /** The node with this index and all that follows it, as SGF. */
  variation(id: string, node: number): Promise<string>;
  /** The file that a record was opened from. */
  original(id: string): Promise<Blob>;
  present(id: string, request: PresentingRequest): Promise<Committed>;
  /** Shows the node with this id to those who follow. */
  point(id: string, node: number): Promise<void>;
}

export function httpEditing({ gamePath, send, json, change }: Transport): Editing {
  return {
    newRecord: (board) => json("POST", "/api/records/new", { board }),
    copy: (id, node) => json("POST", `${gamePath(id)}/copy?node=${node}`),
    edit: (id, request) => change(id, "edits", request) as Promise<Edited>,
    turn: ({ id, node, signal }) =>
      json("GET", `${gamePath(id)}/turn?node=${node}`, undefined, signal),
    variation: async (id, node) => (await send(`${gamePath(id)}/variation?node=${node}`)).text(),
    original: async (id) => (await send(`${gamePath(id)}/original`)).blob(),
    present: (id, request) => change(id, "presentation", request),
    async point(id, node) {
      const [body, signal] = [JSON.stringify({ node }), AbortSignal.timeout(POINTING_MS)];
      await send(`${gamePath(id)}/pointer`, { method: "PUT", body, signal });
    },
  };
}
