import { computed } from "@preact/signals";
import { kept } from "../shell/storage";
import { soundTabs, type Tab, withChange, withTab } from "./list";

const stored = kept("tabs", soundTabs);

export const tabs = computed(() => stored.value);

/** Reading a place does not follow it: another window's steps must not move this one. */
export const tabOf = (id: string) => stored.peek().find((tab) => tab.id === id);

export function openTab(id: string, title: string): void {
  stored.value = withTab(stored.peek(), id, title);
}

export function changeTab(id: string, change: Partial<Omit<Tab, "id">>): void {
  stored.value = withChange(stored.peek(), id, change);
}

export function closeTab(id: string): void {
  stored.value = stored.peek().filter((tab) => tab.id !== id);
}
