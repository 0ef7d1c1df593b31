import { useLayoutEffect, useRef } from "preact/hooks";

const FIELDS = "input:not([type=range], [type=checkbox]), select, textarea";

/** Such as `Ctrl+Shift+z`. Command counts as Control. */
function chordOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // Many keyboards make brackets with AltGr or Option, and a sign says for itself if Shift made it.
  if (/^[[\];]$/.test(key) && !metaKey && (altKey || !ctrlKey)) return key;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held, key.length === 1 ? key.toLowerCase() : key].filter(Boolean).join("+");
}

const isElsewhere = ({ target, defaultPrevented }: Event) =>
  defaultPrevented ||
  !!document.querySelector("dialog[open]") ||
  (target instanceof Element && target.matches(FIELDS));

interface Shortcuts {
  keys: Record<string, () => void>;
  copy(): void;
  paste?(text: string): void;
}

/** Letters name points on the board, so the editor's keys are chords and signs. */
export function useShortcuts(shortcuts: Shortcuts): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      const { keys, copy } = latest.current;
      const chord = chordOf(event);
      const deed = chord === "Ctrl+c" && !getSelection()?.toString() ? copy : keys[chord];
      if (!deed || isElsewhere(event)) return;
      // Escape also goes on to the board, which forgets what was typed.
      if (chord !== "Escape") event.preventDefault();
      deed();
    }
    // Unlike the clipboard API, this event is there on plain http.
    function paste(event: ClipboardEvent) {
      const text = event.clipboardData?.getData("text/plain");
      if (!text || !latest.current.paste || isElsewhere(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      latest.current.paste(text);
    }
    const listening = new AbortController();
    const { signal } = listening;
    // Ahead of the tabs, which use the brackets too, and of the board.
    addEventListener("keydown", press, { signal, capture: true });
    addEventListener("paste", paste, { signal, capture: true });
    return () => listening.abort();
  }, []);
}
