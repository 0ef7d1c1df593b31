import { t } from "../strings";
import { ClientError } from "./errors";
import type {
  ImportProgress,
  Library,
  LibraryQuery,
  Occurrence,
  Occurrences,
  Opened,
  OpenedFile,
  RatingChart,
} from "./generated";
import type { Transport } from "./transport";

/** The server's limits. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_FILE_MIB = 512;
export const LARGEST_IMPORT_MIB = 256;

export const GAMES_A_PAGE = 50;

/** A file, with the way to it from the folder that was chosen. */
export interface Picked {
  readonly path: string;
  readonly file: Blob;
}

/** The library. */
export interface Keeping {
  /** Takes any file. By its content it is a record for the library, a model or a picture. */
  open(file: File): Promise<OpenedFile>;
  /** Adds a record even if the library has it. */
  openCopy(file: File): Promise<Opened>;
  /** Adds every game that the library lacks. If it is aborted, those added so far stay. */
  importFiles(
    files: readonly Picked[],
    tell: (progress: ImportProgress) => void,
    signal: AbortSignal,
  ): Promise<void>;
  /** One page. Without a query it is the first, with the unfinished games before the others. */
  library(query?: LibraryQuery, signal?: AbortSignal): Promise<Library>;
  /** What a search finds, as a zip archive of SGF files. */
  exportGames(query: LibraryQuery): Promise<Blob>;
  /** The most frequent whose names hold this text, or only those with ranks to chart. */
  players(name: string, ranked: boolean, signal?: AbortSignal): Promise<Occurrence[]>;
  boardsPlayed(signal?: AbortSignal): Promise<Occurrence[]>;
  ratings(player: string, width: number, signal?: AbortSignal): Promise<RatingChart>;
  rename(id: string, title: string): Promise<void>;
  /** Of an online game, withdraws one's challenge, or takes a finished game off one's own list. */
  remove(id: string): Promise<void>;
  sgf(id: string): Promise<Blob>;
}

function at(path: string, query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given)}`;
}

function cutOff(): never {
  throw new ClientError("unreachable", t.errors.unreachable);
}

async function* lines(reply: Response): AsyncGenerator<string> {
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader() ?? cutOff();
  for (let rest = ""; ; ) {
    const { done, value } = await reader.read().catch(cutOff);
    if (done) return;
    const whole = (rest + value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole;
  }
}

export function httpKeeping({ gamePath, json, send }: Transport): Keeping {
  async function upload<T>(path: string, file: File): Promise<T> {
    if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
      throw new ClientError("too-large", t.errors.tooLarge(LARGEST_FILE_MIB));
    }
    return (await send(at(path, { name: file.name }), { method: "POST", body: file })).json();
  }
  const get = <T>(path: string, query: object, signal?: AbortSignal) =>
    json<T>("GET", at(path, query), undefined, signal);
  return {
    open: (file) => upload("/api/files", file),
    openCopy: (file) => upload("/api/records", file),
    async importFiles(files, tell, signal) {
      const only = files.length === 1 ? files[0] : undefined;
      const form = new FormData();
      for (const { file, path } of files) form.append("file", file, path);
      const request = { method: "POST", body: only?.file ?? form, signal };
      const reply = await send(at("/api/imports", { name: only?.path }), request);
      for await (const line of lines(reply)) {
        const progress: ImportProgress = JSON.parse(line);
        tell(progress);
        if (progress.error) throw new ClientError(progress.error.code, progress.error.message);
        if (progress.finished) return;
      }
      cutOff();
    },
    library: (query = { order: "unfinished" }, signal = undefined) =>
      get("/api/games", { limit: GAMES_A_PAGE, ...query }, signal),
    exportGames: async (query) =>
      (await send(at("/api/library/export", query))).blob().catch(cutOff),
    players: async (name, ranked, signal) =>
      (await get<Occurrences>("/api/library/players", { name, ranked }, signal)).found,
    boardsPlayed: async (signal) =>
      (await get<Occurrences>("/api/library/boards", {}, signal)).found,
    ratings: (player, width, signal) => get("/api/library/ratings", { player, width }, signal),
    async rename(id, title) {
      await json("PATCH", gamePath(id), { title });
    },
    async remove(id) {
      await send(gamePath(id), { method: "DELETE" });
    },
    sgf: async (id) => (await send(`${gamePath(id)}/sgf`)).blob(),
  };
}
