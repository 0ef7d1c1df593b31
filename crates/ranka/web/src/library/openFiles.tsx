import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import { pictureKind } from "../picture/kind";
import { openDialog } from "../shell/dialogs";
import { dismissNotice, notice, notify } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath, modelPath, PHOTO_PATH, picturePath } from "../shell/routes";
import { t } from "../strings";
import { openTab } from "../tabs/tabs";
import { Dialog } from "../ui/Dialog";

/** A large file is still on its way after this long, and the player is told so. */
const PATIENCE_MS = 500;

/** Sends a file, and gives the address at which it can be seen. */
async function open(file: File, opened: readonly string[]): Promise<string> {
  const text = t.open.sending(file.name);
  const telling = setInterval(() => notify(text), PATIENCE_MS);
  try {
    if (await pictureKind(file)) {
      if (opened.includes(PHOTO_PATH)) {
        throw new ClientError("bad-request", t.photo.errors.oneAtATime);
      }
      // The browser opens more kinds of picture than the server, and shrinks them for the way.
      await (await import("../photo")).openPhoto(file);
      return PHOTO_PATH;
    }
    const { type, id } = await client.open(file);
    if (type === "picture") return picturePath(id);
    if (type === "model") return modelPath(id);
    openTab(id, file.name);
    return gamePath(id);
  } finally {
    clearInterval(telling);
    if (notice.value?.text === text) dismissNotice();
  }
}

/**
 * Adds each record to the library and the tabs, shows the first record, model or photo, and says why any
 * file was turned down.
 */
export async function openFiles(files: readonly File[]): Promise<void> {
  const opened: string[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      opened.push(await open(file, opened));
    } catch (error) {
      failures.push(t.open.failure(file.name, describeError(error)));
    }
  }
  if (opened[0]) navigate(opened[0]);
  if (failures.length === 0) return;
  openDialog((onClose) => (
    <Dialog title={t.open.failed} onClose={onClose}>
      {failures.map((failure) => (
        <p key={failure}>{failure}</p>
      ))}
    </Dialog>
  ));
}
