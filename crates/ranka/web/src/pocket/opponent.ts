/** Sets the engine to work on the games that wait for it. */
import { describeError } from "../api/errors";
import { t } from "../strings";
import { wake } from "./changes";
import { Lane } from "./lane";
import type { Standing } from "./messages";

const RETRY_MS = 5000;

interface Turn {
  readonly seq: number;
  readonly thinking: AbortController;
  trouble?: string;
}

const lane = new Lane("stoppable");
const turns = new Map<string, Turn>();

async function take(id: string, turn: Turn) {
  const { signal } = turn.thinking;
  const head = { method: "POST", path: `/pocket/turns/${id}`, query: "", contentType: "" };
  const trouble = await lane
    .run({ head, signal })
    .then(
      ({ status, body }) =>
        status >= 400 && JSON.parse(new TextDecoder().decode(body)).error.message,
      describeError,
    );
  if (!trouble || signal.aborted) return;
  turn.trouble = t.pocket.cannotMove(trouble);
  wake(id);
  setTimeout(() => signal.aborted || take(id, turn), RETRY_MS);
}

/** Takes note of how a game stands, or that it is gone. Gives any new reason why no move comes. */
export function attend(id: string, standing: Standing | null): string | undefined {
  const turn = turns.get(id);
  if (turn && turn.seq === standing?.seq) {
    const { trouble } = turn;
    turn.trouble = undefined;
    return trouble;
  }
  turn?.thinking.abort();
  turns.delete(id);
  if (standing?.awaitsEngine) {
    const next = { seq: standing.seq, thinking: new AbortController() };
    turns.set(id, next);
    void take(id, next);
  }
}
