/** One worker, and the requests that wait for it. */
import { ClientError } from "../api/errors";
import type { ImportProgress, ModelProgress } from "../api/generated";
import { t } from "../strings";
import { uptime } from "./changes";
import type { Bytes, FromWorker, Head, Parcel, ToWorker } from "./messages";
import { loadModule } from "./module";
import * as store from "./store";

/** Work that ends this soon after it is called off costs less than a new worker would. */
const GRACE_MS = 300;

export interface Job {
  head: Head;
  body?: Bytes;
  signal?: AbortSignal;
  imported?(progress: ImportProgress): void;
  progress?(progress: ModelProgress): void;
}

export type Reply = Extract<FromWorker, { type: "reply" }> & { body: Bytes };

/** Does what a worker asks, and gives its answer if it waits for one. */
async function serve({ message, bytes = new Uint8Array() }: Parcel<FromWorker>, job: Job) {
  const answer = (message: ToWorker, bytes?: Bytes): Parcel<ToWorker> => ({ message, bytes });
  switch (message.type) {
    case "load": {
      const { game, file } = await store.load(message.id, message.after);
      return answer({ type: "loaded", game }, file);
    }
    case "rows":
      return answer({ type: "rows", rows: await store.allRows() });
    case "write":
      return answer({ type: "written", done: await store.write(message.writes, bytes) });
    case "delete":
      await store.remove(message.id);
      return answer({ type: "written", done: true });
    case "import":
      if (job.signal?.aborted) return;
      await store.write(message.writes, bytes);
      return job.imported?.(message.progress);
    case "progress":
      return job.progress?.(message.progress);
    case "failed":
      throw new ClientError("internal", t.pocket.failed(message.cause));
  }
}

export class Lane {
  private worker: Worker | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private readonly isStoppable: boolean;

  /** Nothing can reach a busy worker, so a stoppable lane ends it when its job is called off. */
  constructor(kind: "stoppable" | "lasting") {
    this.isStoppable = kind === "stoppable";
  }

  run(job: Job): Promise<Reply> {
    const done = this.last.then(() => this.begin(job));
    this.last = done.catch(() => {});
    return new Promise((resolve, reject) => {
      job.signal?.addEventListener("abort", () => reject(job.signal?.reason));
      done.then(resolve, reject);
    });
  }

  private async begin(job: Job): Promise<Reply> {
    const [module] = await Promise.all([loadModule(), store.ready()]);
    job.signal?.throwIfAborted();
    if (!this.worker) {
      this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.worker.postMessage(module);
    }
    try {
      return await this.converse(this.worker, job);
    } catch (error) {
      this.worker.terminate();
      this.worker = null;
      throw error;
    }
  }

  private converse(worker: Worker, job: Job): Promise<Reply> {
    const send = (parcel: Parcel<ToWorker>) =>
      worker.postMessage(parcel, parcel.bytes ? [parcel.bytes.buffer] : []);
    return new Promise((resolve, reject) => {
      // In order, so that an import's reply comes after its last commit, and nothing after a failure.
      let served = Promise.resolve();
      worker.onmessage = ({ data }: MessageEvent<Parcel<FromWorker>>) => {
        served = served.then(async () => {
          const { message, bytes: body = new Uint8Array() } = data;
          if (message.type === "reply") return resolve({ ...message, body });
          const answer = await serve(data, job);
          if (answer) send(answer);
        });
        served.catch(reject);
      };
      worker.onerror = () => reject(new ClientError("unreachable", t.pocket.notDownloaded));
      if (this.isStoppable) {
        job.signal?.addEventListener("abort", () =>
          setTimeout(reject, GRACE_MS, job.signal?.reason),
        );
      }
      send({ message: { type: "request", uptime: uptime(), ...job.head }, bytes: job.body });
    });
  }
}
