import { useEffect, useState } from "preact/hooks";
import { openFiles } from "../library/openFiles";
import { t } from "../strings";

/** Opens files dropped or pasted anywhere on the window. */
export function DropTarget() {
  // Each element passed over sends an enter and a leave, so only their balance tells.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    function on(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      then?: (files: File[]) => void,
    ) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        then?.([...event.dataTransfer.files]);
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    on("dragenter", () => setDepth((now) => now + 1));
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      void openFiles(files);
    });
    function paste(event: ClipboardEvent) {
      const files = [...(event.clipboardData?.files ?? [])];
      if (files.length === 0 || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      void openFiles(files);
    }
    addEventListener("paste", paste, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return depth > 0 ? <div class="drop-target">{t.open.drop}</div> : null;
}
