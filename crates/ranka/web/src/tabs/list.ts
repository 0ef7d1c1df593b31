/** The games that are open, each with the place that it was left at. */

export interface Tab {
  readonly id: string;
  readonly title: string;
  /** The number of the move on show, which tells games of one name apart. */
  readonly move: number;
  /** The id of the node on show when stepping through. */
  readonly node: number;
  /** A finished game is being stepped through, rather than showing its result. */
  readonly reviewing: boolean;
  /** Which of the study room's tabs is open. */
  readonly desk?: string;
  /** Higher for a tab used more lately. */
  readonly used: number;
}

/** Opening one more closes the tab left alone longest. Its game stays in the list of games. */
export const MOST_TABS = 20;

const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && Number(value) >= 0;
const countOr0 = (value: unknown) => (isCount(value) ? value : 0);

/** The tabs in whatever was stored. A damaged place is the start; a tab with no game is dropped. */
export function soundTabs(stored: unknown): readonly Tab[] {
  const tabs = new Map<string, Tab>();
  for (const entry of Array.isArray(stored) ? stored.slice(0, MOST_TABS) : []) {
    const { id, title, move, node, reviewing, desk, used }: Record<string, unknown> = Object(entry);
    if (typeof id !== "string" || !/^[\w-]+$/.test(id) || typeof title !== "string") continue;
    const place = { move: countOr0(move), node: countOr0(node), reviewing: reviewing === true };
    const open = typeof desk === "string" && { desk };
    tabs.set(id, { id, title, ...place, ...open, used: countOr0(used) });
  }
  return [...tabs.values()];
}

/** Opens a tab at the end, or brings the one that is open up to date. */
export function withTab(tabs: readonly Tab[], id: string, title: string): readonly Tab[] {
  const uses = tabs.map(({ used }) => used);
  const used = Math.max(0, ...uses) + 1;
  if (tabs.some((tab) => tab.id === id)) return withChange(tabs, id, { title, used });
  const stalest = tabs.length < MOST_TABS ? -1 : uses.indexOf(Math.min(...uses));
  const staying = tabs.filter((_, index) => index !== stalest);
  return [...staying, { id, title, move: 0, node: 0, reviewing: false, used }];
}

export function withChange(tabs: readonly Tab[], id: string, change: Partial<Tab>): readonly Tab[] {
  return tabs.map((tab) => (tab.id === id ? { ...tab, ...change } : tab));
}
