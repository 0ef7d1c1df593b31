import { client } from "../api";
import { describeError } from "../api/errors";
import { openDialog } from "../shell/dialogs";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { openTab } from "../tabs/tabs";
import { Dialog } from "../ui/Dialog";

/** Adds each file to the library and the tabs, shows the first, and says why any was turned down. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const opened: string[] = [];
  const failures: string[] = [];
  for (const file of files) {
    try {
      const { id } = await client.open(file);
      opened.push(id);
      openTab(id, file.name);
    } catch (error) {
      failures.push(t.open.failure(file.name, describeError(error)));
    }
  }
  if (opened[0]) navigate(gamePath(opened[0]));
  if (failures.length === 0) return;
  openDialog((onClose) => (
    <Dialog title={t.open.failed} onClose={onClose}>
      {failures.map((failure) => (
        <p key={failure}>{failure}</p>
      ))}
    </Dialog>
  ));
}
