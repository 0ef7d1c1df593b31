import { useRef } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { startImport } from "./importing";

function Chooser({ folder, onChosen }: { folder?: boolean; onChosen(): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const label = folder ? t.importing.chooseFolder : t.importing.chooseFiles;
  function choose() {
    if (!picker.current) return;
    picker.current.webkitdirectory = folder ?? false;
    picker.current.click();
  }
  function take({ files }: HTMLInputElement) {
    const chosen = [...(files ?? [])];
    onChosen();
    void startImport(chosen.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  }
  return (
    <>
      <Button icon={folder ? "folder" : "upload"} label={label} onClick={choose} />
      <input ref={picker} type="file" multiple hidden onChange={(e) => take(e.currentTarget)} />
    </>
  );
}

export function ImportDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t.importing.title} onClose={onClose}>
      <p>{t.importing.what}</p>
      <div class="button-row halves">
        <Chooser folder onChosen={onClose} />
        <Chooser onChosen={onClose} />
      </div>
      <p class="muted small">{t.importing.how}</p>
    </Dialog>
  );
}
