import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeError } from "../api/errors";
import { t } from "../strings";
import { Button } from "./Button";

interface Props {
  title: string;
  /** The label of the button that does the deed; without one the dialog only informs. */
  confirm?: string;
  danger?: boolean;
  /** The label of the other button, where "Cancel" could be taken for the deed. */
  refuse?: string;
  /** Stand at the edge of the window, and leave the board in sight. */
  sheet?: boolean;
  /** The dialog closes when this succeeds, and shows the cause when it fails. */
  onConfirm?(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog(props: Props) {
  const { title, confirm, danger, sheet, onConfirm, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing the element, not just removing it, hands the focus back to where it was.
  const close = () => dialog.current?.close();

  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    try {
      await onConfirm?.();
      close();
    } catch (error) {
      setProblem(describeError(error));
      setBusy(false);
    }
  }

  return (
    <dialog
      ref={dialog}
      class={sheet ? "sheet" : undefined}
      closedby={sheet ? "any" : undefined}
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="dialog-buttons">
          <Button
            label={props.refuse ?? (confirm ? t.common.cancel : t.common.close)}
            onClick={close}
          />
          {confirm && (
            <button type="submit" class={`button ${danger ? "danger" : "primary"}`} disabled={busy}>
              {confirm}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
