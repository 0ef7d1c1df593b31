import { useEffect, useState } from "preact/hooks";
import { openDropped, openFiles } from "../library/openFiles";
import { t } from "../strings";

/** Opens files and folders dropped or pasted anywhere on the window. */
export function DropTarget() {
  // Each element passed over sends an enter and a leave, so only their balance tells.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    function on(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      then?: (dropped: DataTransfer) => void,
    ) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        then?.(event.dataTransfer);
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    on("dragenter", () => setDepth((now) => now + 1));
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover");
    on("drop", (dropped) => {
      setDepth(0);
      void openDropped(dropped);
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
  if (depth === 0) return null;
  return (
    <div class="drop-target">
      <p>{t.open.drop}</p>
      <p class="drop-detail muted">{t.open.dropDetail}</p>
    </div>
  );
}
