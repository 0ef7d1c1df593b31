import { expect, test } from "vitest";
import { MOST_TABS, soundTabs, type Tab, withChange, withTab } from "./list";

test("coming back to a tab keeps its order and its place", () => {
  const two = withChange(withTab(withTab([], "a", "A"), "b", "B"), "a", { node: 7 });
  expect(withTab(two, "a", "Renamed")).toMatchObject([{ title: "Renamed", node: 7 }, { id: "b" }]);
});

test("past the limit, the tab left alone longest makes room", () => {
  let tabs: readonly Tab[] = [];
  for (let game = 0; game < MOST_TABS; game++) tabs = withTab(tabs, `${game}`, "");
  const ids = withTab(withTab(tabs, "0", ""), "new", "").map(({ id }) => id);
  expect(ids).toHaveLength(MOST_TABS);
  expect([ids[0], ids[1], ids.at(-1)]).toEqual(["0", "2", "new"]);
});

test("damaged tabs are mended or dropped", () => {
  const stored = [null, { id: "a/b", title: "" }, { id: "a", title: "A", node: -1, move: 3 }];
  expect(soundTabs(stored)).toEqual([
    { id: "a", title: "A", move: 3, node: 0, reviewing: false, used: 0 },
  ]);
  expect(soundTabs({ length: 3 })).toEqual([]);
});
