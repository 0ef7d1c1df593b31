import { computed, effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../strings";
import { calls } from "./calls";
import { dialog } from "./dialogs";
import { IS_POCKET } from "./edition";
import { parseRoute } from "./routes";

// A plain host serves the offline app at one address alone, so its paths follow a `#`.
const currentPath = () => (IS_POCKET ? location.hash.slice(1) || "/" : location.pathname);
const addressOf = (path: string) => (IS_POCKET ? `#${path}` : path);

const path = signal(currentPath());
addEventListener("popstate", () => {
  path.value = currentPath();
  // A dialog belongs to the screen that opened it.
  dialog.value = null;
});

export const route = computed(() => parseRoute(path.value));

export function navigate(to: string): void {
  if (to !== path.value) history.pushState(null, "", addressOf(to));
  path.value = to;
}

/** Like `navigate`, but Back will not return to the present address. */
export function redirect(to: string): void {
  history.replaceState(null, "", addressOf(to));
  path.value = to;
}

const pageTitle = signal<string | null>(null);

effect(() => {
  const title = pageTitle.value ? t.pageTitle(pageTitle.value) : t.name;
  const here = route.value;
  const ownCall = here.name === "game" ? calls.value.get(here.id) : undefined;
  const call = ownCall ?? (calls.value.size > 0 ? t.calls.elsewhere : null);
  document.title = call ? t.calls.title(call, title) : title;
});

export function usePageTitle(title: string | null): void {
  useEffect(() => {
    pageTitle.value = title;
  }, [title]);
}

interface LinkProps {
  to: string;
  class?: string;
  onFollow?(): void;
  children: ComponentChildren;
}

export function Link(props: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    props.onFollow?.();
    navigate(props.to);
  }
  const current = path.value === props.to ? "page" : undefined;
  return (
    <a href={addressOf(props.to)} class={props.class} aria-current={current} onClick={follow}>
      {props.children}
    </a>
  );
}
