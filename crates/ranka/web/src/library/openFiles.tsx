import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import type { Known } from "../api/generated";
import type { Picked } from "../api/keeping";
import { pictureKind } from "../picture/kind";
import { openDialog } from "../shell/dialogs";
import { dismissNotice, notice, notify, notifyError } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath, modelPath, PHOTO_PATH, picturePath } from "../shell/routes";
import { t } from "../strings";
import { openTab } from "../tabs/tabs";
import { Dialog } from "../ui/Dialog";

/** A large file is still on its way after this long, and the player is told so. */
const PATIENCE_MS = 500;

/** More files than this are imported, and not each given a tab. */
const MOST_OPENED = 8;

interface Shown {
  /** The address at which it can be seen. */
  path: string;
  /** Says what the library had of it already. */
  remark?(): void;
}

async function importAll(files: readonly File[], folders?: readonly FileSystemEntry[]) {
  const picked = files.map((file): Picked => ({ file, path: file.name }));
  await import("./importing").then(({ startImport }) => startImport(picked, folders), notifyError);
}

async function isZip(file: File): Promise<boolean> {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}

/** The library's record is shown, so that no edit seems lost; the file's own is a click away. */
function remark(file: File, id: string, known: Known): void {
  async function openCopy() {
    const copy = await client.openCopy(file);
    openTab(copy.id, file.name);
    navigate(gamePath(copy.id));
  }
  if (known.id !== id) notify(t.open.beside(known.title));
  else if (known.identical) notify(t.open.known);
  else {
    openDialog((onClose) => (
      <Dialog
        title={t.open.differs.title}
        confirm={t.open.differs.copy}
        refuse={t.open.differs.stay}
        onConfirm={openCopy}
        onClose={onClose}
      >
        <p>{t.open.differs.detail(known.title, file.name)}</p>
      </Dialog>
    ));
  }
}

/** Sends a file. Null if it holds many games, and so is to be imported. */
async function open(file: File, opened: readonly Shown[]): Promise<Shown | null> {
  const text = t.open.sending(file.name);
  const telling = setInterval(() => notify(text), PATIENCE_MS);
  try {
    if (await pictureKind(file)) {
      if (opened.some(({ path }) => path === PHOTO_PATH)) {
        throw new ClientError("bad-request", t.photo.errors.oneAtATime);
      }
      // The browser opens more kinds of picture than the server, and shrinks them for the way.
      await (await import("../photo")).openPhoto(file);
      return { path: PHOTO_PATH };
    }
    if (await isZip(file)) return null;
    const reply = await client.open(file);
    if (reply.type === "collection") return null;
    if (reply.type === "picture") return { path: picturePath(reply.id) };
    if (reply.type === "model") return { path: modelPath(reply.id) };
    const { id, known } = reply;
    openTab(id, known?.id === id ? known.title : file.name);
    return { path: gamePath(id), remark: known && (() => remark(file, id, known)) };
  } finally {
    clearInterval(telling);
    if (notice.value?.text === text) dismissNotice();
  }
}

/** Opens the files that were dropped, or imports them if there is a folder among them. */
export function openDropped({ items, files }: DataTransfer): Promise<void> {
  // The entries can be had only while the drop is being handled.
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const hasFolder = entries.some(({ isDirectory }) => isDirectory);
  return hasFolder ? importAll([], entries) : openFiles([...files]);
}

/**
 * Adds each record to the library and the tabs, shows the first record, model or photo, and says why any
 * file was turned down. Archives, collections and more than a few files are imported.
 */
export async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length > MOST_OPENED) return importAll(files);
  const opened: Shown[] = [];
  const collections: File[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      const shown = await open(file, opened);
      if (shown) opened.push(shown);
      else collections.push(file);
    } catch (error) {
      failures.push(t.open.failure(file.name, describeError(error)));
    }
  }
  if (collections.length > 0) void importAll(collections);
  else if (opened[0]) {
    navigate(opened[0].path);
    opened[0].remark?.();
  }
  if (failures.length === 0) return;
  openDialog((onClose) => (
    <Dialog title={t.open.failed} onClose={onClose}>
      {failures.map((failure) => (
        <p key={failure}>{failure}</p>
      ))}
    </Dialog>
  ));
}
