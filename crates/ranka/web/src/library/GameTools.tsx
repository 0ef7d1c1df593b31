import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { client } from "../api";
import type { Phase } from "../api/generated";
import { openDialog } from "../shell/dialogs";
import { download } from "../shell/download";
import { notifyError } from "../shell/notices";
import { t } from "../strings";
import { changeTab, closeTab } from "../tabs/tabs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export const LONGEST_TITLE = 200;

export type Removal = keyof typeof t.library.removals;

/** What deleting does to an online game of one's own. It cannot end one that is being played. */
export function onlineRemoval(phase: Phase): Removal | null {
  if (phase === "waiting") return "withdraw";
  return phase === "finished" ? "leave" : null;
}

interface Props {
  id: string;
  title: string;
  canRename: boolean;
  removal: Removal | null;
  /** More tools, which come first. */
  children?: ComponentChildren;
  onRenamed?(): void;
  onRemoved(): void;
}

export async function downloadSgf(id: string, title: string): Promise<void> {
  download(await client.sgf(id), `${title.replace(/\.sgf$/i, "")}.sgf`);
}

function RenameDialog({ id, title, onRenamed, onClose }: Props & { onClose(): void }) {
  const inputId = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.select(), []);
  async function rename() {
    const name = input.current?.value.trim() ?? title;
    await client.rename(id, name);
    changeTab(id, { title: name });
    onRenamed?.();
  }
  return (
    <Dialog
      title={t.library.renameTitle}
      confirm={t.library.rename}
      onConfirm={rename}
      onClose={onClose}
    >
      <div class="field">
        <label for={inputId}>{t.library.nameLabel}</label>
        <input
          ref={input}
          id={inputId}
          type="text"
          required
          maxLength={LONGEST_TITLE}
          defaultValue={title}
        />
      </div>
    </Dialog>
  );
}

export function confirmRemoval(id: string, title: string, removal: Removal, then: () => void) {
  const words = t.library.removals[removal];
  async function remove() {
    await client.remove(id);
    closeTab(id);
    then();
  }
  openDialog((onClose) => (
    <Dialog
      danger
      title={words.title}
      confirm={words.confirm}
      refuse={removal === "withdraw" ? t.library.keep : undefined}
      onConfirm={remove}
      onClose={onClose}
    >
      <p>{words.detail(title)}</p>
    </Dialog>
  ));
}

/** Rename, download and delete, for one game. */
export function GameTools(props: Props) {
  const { id, title, canRename, removal, onRemoved } = props;
  const tool = { iconOnly: true, class: "quiet" };
  const rename = () => openDialog((close) => <RenameDialog {...props} onClose={close} />);
  return (
    <div class="game-tools">
      {props.children}
      {canRename && <Button {...tool} icon="pencil" label={t.library.rename} onClick={rename} />}
      <Button
        {...tool}
        icon="download"
        label={t.library.download}
        onClick={() => downloadSgf(id, title).catch(notifyError)}
      />
      {removal && (
        <Button
          {...tool}
          icon="bin"
          label={t.library.remove}
          onClick={() => confirmRemoval(id, title, removal, onRemoved)}
        />
      )}
    </div>
  );
}
