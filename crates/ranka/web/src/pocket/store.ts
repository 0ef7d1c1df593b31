/** Games in IndexedDB: a row and numbered events for each, and the file that it was opened from. */
import { ClientError } from "../api/errors";
import { t } from "../strings";
import { announce, passTime, uptime } from "./changes";
import type { Bytes, Row, Write } from "./messages";

const TABLES = ["rows", "events", "files", "facts"] as const;
const VERSION = 1;

type Tables = Record<(typeof TABLES)[number], IDBObjectStore>;

let opening: Promise<IDBDatabase> | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("ranka", VERSION);
  request.onupgradeneeded = () => {
    for (const name of TABLES) request.result.createObjectStore(name);
  };
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opening = undefined;
  };
  passTime((await result(database.transaction("facts").objectStore("facts").get("uptime"))) ?? 0);
  return database;
}

function explained(error: unknown): ClientError {
  // Safari closes a database under a page that has been in the background.
  opening = undefined;
  const name = error instanceof Error ? error.name : `${error}`;
  const known: Record<string, string> = {
    QuotaExceededError: t.pocket.full,
    VersionError: t.pocket.newerStore,
  };
  return new ClientError("store-failed", known[name] ?? t.pocket.noStore(name));
}

/** Gives what `work` found once all that it wrote is on the disk. */
async function transact<T>(mode: IDBTransactionMode, work: (tables: Tables) => Promise<T>) {
  try {
    opening ??= open();
    const transaction = (await opening).transaction(TABLES, mode, { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
    const worked = work(tables as Tables).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    });
    return (await Promise.all([worked, committed]))[0];
  } catch (error) {
    throw explained(error);
  }
}

const eventsAfter = (id: string, seq: number) => IDBKeyRange.bound([id, seq + 1], [id, Infinity]);

/** Also sets the uptime to where it was when the app last wrote. */
export const ready = () =>
  opening ? opening.catch(() => {}) : transact("readonly", async () => {});

export const allRows = () => transact("readonly", ({ rows }) => result<Row[]>(rows.getAll()));

export function load(id: string, after: number) {
  return transact("readonly", async ({ rows, events, files }) => {
    const [row, later, file] = await Promise.all([
      result<Row | undefined>(rows.get(id)),
      result<string[]>(events.getAll(eventsAfter(id, after))),
      after === 0 ? result<Bytes | undefined>(files.get(id)) : undefined,
    ]);
    return { game: row ? { row, events: later } : null, file };
  });
}

/** Writes all or, if any game is not where its write expects it, nothing. */
export async function write(writes: readonly Write[], allFiles: Bytes): Promise<boolean> {
  const done = await transact("readwrite", async ({ rows, events, files, facts }) => {
    const isDue = async ({ row, event }: Write) => {
      const stored = await result<Row | undefined>(rows.get(row.summary.id));
      return (stored?.seq ?? 0) === row.seq - (event === null ? 0 : 1);
    };
    if ((await Promise.all(writes.map(isDue))).includes(false)) return false;
    let at = 0;
    for (const { row, event, fileBytes } of writes) {
      const { id } = row.summary;
      rows.put(row, id);
      if (event !== null) events.put(event, [id, row.seq]);
      if (fileBytes > 0) files.put(allFiles.slice(at, at + fileBytes), id);
      at += fileBytes;
    }
    facts.put(uptime(), "uptime");
    return true;
  });
  for (const { row } of writes) if (done && row.seq > 1) announce(row.summary.id);
  return done;
}

export async function remove(id: string): Promise<void> {
  await transact("readwrite", async ({ rows, events, files }) => {
    rows.delete(id);
    files.delete(id);
    events.delete(eventsAfter(id, 0));
  });
  announce(id);
}
