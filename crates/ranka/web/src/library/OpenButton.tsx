import { useRef } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { openFiles } from "./openFiles";

/** Opens records, models and photos from the browser's own file chooser. */
export function OpenButton(props: { label: string; class?: string }) {
  const picker = useRef<HTMLInputElement>(null);
  function open(input: HTMLInputElement) {
    void openFiles([...(input.files ?? [])]);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  }
  return (
    <>
      <Button {...props} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        aria-label={t.open.choose}
        onChange={(event) => open(event.currentTarget)}
      />
    </>
  );
}
