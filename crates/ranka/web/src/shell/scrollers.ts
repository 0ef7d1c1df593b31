import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * On a small screen any panel may have to scroll. One with no control in it must then take the
 * focus itself, or no key can reach its end. Give the result as the `ref` of the panels' parent.
 */
export function useFocusablePanels() {
  const parent = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = parent.current;
    if (!element) return;
    const observer = new MutationObserver(() => {
      for (const panel of element.querySelectorAll(".panel-body:not(:has(a, button))")) {
        panel.setAttribute("tabindex", "0");
      }
    });
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return parent;
}
