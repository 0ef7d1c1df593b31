import { useRef, useState } from "preact/hooks";
import { isHandheld } from "../picture/fields";
import { notifyError } from "../shell/notices";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { openPhoto } from "./draft";

interface Props {
  label: string;
  /** Go straight to the rear camera. */
  capture?: boolean;
  class?: string;
  onOpened(): void;
}

function PickButton({ label, capture, class: look, onOpened }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);
  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    setBusy(true);
    await openPhoto(file).then(onOpened, notifyError);
    setBusy(false);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  }
  return (
    <>
      <Button
        class={look}
        icon={capture ? "camera" : "picture"}
        label={label}
        disabled={busy}
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        accept="image/*"
        capture={capture ? "environment" : undefined}
        hidden
        aria-label={label}
        onChange={(event) => open(event.currentTarget)}
      />
    </>
  );
}

export function PhotoPicker({ onOpened }: Pick<Props, "onOpened">) {
  const main = { class: "primary large", onOpened };
  return (
    <div class="button-row picker">
      {isHandheld() ? (
        <>
          <PickButton {...main} capture label={t.photo.take} />
          <PickButton class="large" label={t.photo.choose} onOpened={onOpened} />
        </>
      ) : (
        <PickButton {...main} label={t.photo.choose} />
      )}
    </div>
  );
}
