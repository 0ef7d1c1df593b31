/** From what was chosen or dropped to the requests that import it. */

import { LARGEST_IMPORT_MIB, type Picked } from "../api/keeping";
import { t } from "../strings";

const FILES_AT_ONCE = 500;
const BYTES_AT_ONCE = 8 * 2 ** 20;

const RECORD = /\.(sgfs?|gib|ngf|ugf|ugi|zip|gz)$/i;
/** A file with another ending is sent to see what it is, unless it is larger than this. */
const UNNAMED_BYTES = 256 * 2 ** 10;
const HIDDEN = /^(\.|(__MACOSX|Thumbs\.db|desktop\.ini)$)/;

/** Why a file is not worth sending, if it is not. */
export function refusal({ path, file }: Picked): string | null {
  const isInFolder = path.includes("/");
  if (isInFolder && file.size > UNNAMED_BYTES && !RECORD.test(path)) return t.importing.notRecord;
  return file.size > LARGEST_IMPORT_MIB * 2 ** 20 ? t.errors.tooLarge(LARGEST_IMPORT_MIB) : null;
}

/** In the order of their names, without what is hidden in folders. */
export function arrange(files: readonly Picked[]): Picked[] {
  const { compare } = new Intl.Collator(t.locale, { numeric: true });
  const isHidden = (path: string) =>
    path.split("/").some((part, depth) => depth > 0 && HIDDEN.test(part));
  return files.filter(({ path }) => !isHidden(path)).sort((a, b) => compare(a.path, b.path));
}

/** A large file goes by itself. */
export function inParts(files: readonly Picked[]): Picked[][] {
  const parts: Picked[][] = [];
  let bytes = 0;
  for (const picked of files) {
    const part = parts.at(-1);
    bytes += picked.file.size;
    if (part && part.length < FILES_AT_ONCE && bytes <= BYTES_AT_ONCE) {
      part.push(picked);
    } else {
      parts.push([picked]);
      bytes = picked.file.size;
    }
  }
  return parts;
}

/** Every file of what was dropped, however deep. What cannot be opened is told of by its path. */
export async function walk(
  dropped: readonly FileSystemEntry[],
  unreadable: (path: string) => void,
  signal: AbortSignal,
): Promise<Picked[]> {
  const files: Picked[] = [];
  async function visit(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.replace(/^\//, "");
    try {
      if (entry.isFile) {
        const opening = (entry as FileSystemFileEntry).file.bind(entry);
        const file = await new Promise<File>(opening);
        files.push({ path, file });
        return;
      }
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      while (!signal.aborted) {
        const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
        if (some.length === 0) return;
        await Promise.all(some.filter(({ name }) => !HIDDEN.test(name)).map(visit));
      }
    } catch {
      unreadable(path);
    }
  }
  await Promise.all(dropped.map(visit));
  return files;
}
