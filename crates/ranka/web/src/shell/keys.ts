import { useLayoutEffect, useRef } from "preact/hooks";

const FIELDS = "input:not([type=range], [type=checkbox]), select, textarea";

const scrolls = (element: Element) =>
  element.matches(".panel-body") && element.scrollHeight > element.clientHeight;

function belongsElsewhere(event: KeyboardEvent): boolean {
  const { key, target } = event;
  // Many keyboards make brackets with AltGr, which some systems report as Control and Alt.
  const modified = (event.altKey || event.ctrlKey) && !event.getModifierState("AltGraph");
  if (modified || event.metaKey || event.defaultPrevented) return true;
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  // With the focus on a long comment, the vertical keys scroll it.
  return target.matches(FIELDS) || (/(Up|Down)$/.test(key) && scrolls(target));
}

/** Offers `press` every key that no field, dialog or browser shortcut needs. It says if it took it. */
export function useKeys(press: (event: KeyboardEvent) => boolean): void {
  const latest = useRef(press);
  latest.current = press;
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent) {
      if (!belongsElsewhere(event) && latest.current(event)) event.preventDefault();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}
