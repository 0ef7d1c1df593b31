import { t } from "../strings";
import { ClientError } from "./errors";
import type { Library, OpenedFile } from "./generated";
import type { Transport } from "./transport";

/** The server's limit. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_FILE_MIB = 512;

/** The library. */
export interface Keeping {
  /** Takes any file. By its content it is a record for the library, a model or a picture. */
  open(file: File): Promise<OpenedFile>;
  library(): Promise<Library>;
  rename(id: string, title: string): Promise<void>;
  /** Of an online game, withdraws one's challenge, or takes a finished game off one's own list. */
  remove(id: string): Promise<void>;
  sgf(id: string): Promise<Blob>;
}

export function httpKeeping({ gamePath, json, send }: Transport): Keeping {
  return {
    async open(file) {
      if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
        throw new ClientError("too-large", t.errors.tooLarge(LARGEST_FILE_MIB));
      }
      const path = `/api/files?${new URLSearchParams({ name: file.name })}`;
      return (await send(path, { method: "POST", body: file })).json();
    },
    library: () => json("GET", "/api/games"),
    async rename(id, title) {
      await json("PATCH", gamePath(id), { title });
    },
    async remove(id) {
      await send(gamePath(id), { method: "DELETE" });
    },
    sgf: async (id) => (await send(`${gamePath(id)}/sgf`)).blob(),
  };
}
