/** Stands in for the network: it carries each request to a worker, and brings back the reply. */
import { ClientError } from "../api/errors";
import type { ModelProgress, SocketMessage } from "../api/generated";
import { nextChange } from "./changes";
import { type Job, Lane, type Reply } from "./lane";
import { attend } from "./opponent";
import { keepForGood } from "./persistence";

/** As long as a server holds a request for news. */
const HOLD_MS = 25_000;

const table = new Lane("lasting");

/** Long work has workers of its own, so that it holds up no move and no other kind. */
const LANES: [RegExp, Lane][] = [
  [/\/(estimate|hint)$/, new Lane("stoppable")],
  [/\/(analysis|judgement|review)$/, new Lane("stoppable")],
  [/^\/api\/(imports|library\/export)/, new Lane("stoppable")],
  // This one holds the model and the picture that were opened last.
  [/^\/api\/(files|models|pictures|scans)/, new Lane("lasting")],
];

export const modelWork: { progress?(progress: ModelProgress): void } = {};

const asResponse = ({ status, contentType, body }: Reply) =>
  new Response(status === 204 ? null : body, { status, headers: { "Content-Type": contentType } });

const asJson = (value: object, status = 200) => new Response(JSON.stringify(value), { status });

/** With nothing to tell it waits for a change, and then has the page ask again. */
async function news(id: string, job: Job): Promise<Response> {
  const listening = new AbortController();
  const changed = nextChange(id, listening.signal);
  try {
    const reply = await table.run(job);
    const message = attend(id, reply.standing);
    if (reply.status !== 204) return asResponse(reply);
    if (message) return asJson({ type: "trouble", message } satisfies SocketMessage);
    const ms = Math.min(HOLD_MS, (reply.standing?.dueInMs ?? HOLD_MS) + 50);
    await Promise.race([changed, new Promise((resolve) => setTimeout(resolve, ms))]);
    return asResponse(reply);
  } finally {
    listening.abort();
  }
}

const STOPPED = { done: 0, added: 0, versions: 0, skipped: [], repaired: [], finished: true };

const refusal = ({ code, message }: ClientError) => ({ error: { code, message } });

/** A line of JSON for each commit, and a last one that says how it ended. */
function importing(lane: Lane, job: Job): Response {
  async function start(lines: ReadableStreamDefaultController) {
    const tell = (line: object) =>
      lines.enqueue(new TextEncoder().encode(`${JSON.stringify(line)}\n`));
    const last = await lane.run({ ...job, imported: tell }).then(
      (reply) => asResponse(reply).json(),
      (error) => (error instanceof ClientError ? refusal(error) : Promise.reject(error)),
    );
    tell({ ...STOPPED, ...last });
    lines.close();
  }
  return new Response(new ReadableStream({ start }));
}

export async function carry(address: string, init: RequestInit = {}): Promise<Response> {
  const [path = "", query = ""] = address.split("?");
  // A response writes out a form or a file as a request would.
  const content = new Response(init.body);
  const contentType = content.headers.get("Content-Type") ?? "";
  const job: Job = {
    head: { method: init.method ?? "GET", path, query, contentType },
    body: new Uint8Array(await content.arrayBuffer()),
    signal: init.signal ?? undefined,
    progress: (progress) => modelWork.progress?.(progress),
  };
  const lane = LANES.find(([paths]) => paths.test(path))?.[1] ?? table;
  const followed = /^\/api\/games\/([^/]+)\/news$/.exec(path)?.[1];
  if (/^\/api\/(games|records|files|imports)/.test(path) && init.method === "POST") keepForGood();
  try {
    if (followed) return await news(followed, job);
    return path === "/api/imports" ? importing(lane, job) : asResponse(await lane.run(job));
  } catch (error) {
    if (!(error instanceof ClientError)) throw error;
    return asJson(refusal(error), 500);
  }
}
