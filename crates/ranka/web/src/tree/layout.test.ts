import { expect, test } from "vitest";
import { TreeLayout } from "./layout";

function childrenBy(count: number, parentOf: (node: number) => number): number[][] {
  const children = Array.from({ length: count }, (): number[] => []);
  for (let node = 1; node < count; node++) children[parentOf(node)]?.push(node);
  return children;
}

test("variations that do not overlap share a row, and a later one lies nearer the main line", () => {
  const parents = [0, 0, 1, 2, 3, 4, 3, 0, 2, 8];
  const layout = new TreeLayout(childrenBy(parents.length, (node) => parents[node] ?? 0));
  expect([...layout.columns]).toEqual([0, 1, 2, 3, 4, 5, 4, 1, 3, 4]);
  expect([...layout.rows]).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 2, 2]);
  expect([layout.width, layout.height]).toEqual([6, 3]);
  expect([layout.nodeAt(4, 1), layout.nodeAt(2, 1), layout.nodeAt(9, 0)]).toEqual([
    6,
    undefined,
    undefined,
  ]);
});

test("in random trees no node lies on another or on a line, and each is found where it lies", () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (const reach of [2, 5, 30, 400]) {
    const children = childrenBy(
      400,
      (node) => node - 1 - Math.floor(random() * Math.min(node, reach)),
    );
    const layout = new TreeLayout(children);
    for (const [parent, following] of children.entries()) {
      const [column = 0, row = 0] = [layout.columns[parent], layout.rows[parent]];
      expect(layout.nodeAt(column, row)).toBe(parent);
      const rows = following.map((child) => layout.rows[child] ?? 0);
      expect(rows).toEqual(rows.toSorted((a, b) => a - b));
      expect(rows[0] ?? row).toBe(row);
      for (let passed = row + 1; passed < (rows.at(-1) ?? 0); passed++) {
        expect(layout.nodeAt(column, passed)).toBeUndefined();
      }
    }
  }
});

test("a tree of 50,000 nodes may be all depth or all breadth", () => {
  const deep = new TreeLayout(childrenBy(50_000, (node) => node - 1));
  expect([deep.width, deep.height, deep.nodeAt(49_999, 0)]).toEqual([50_000, 1, 49_999]);
  const wide = new TreeLayout(childrenBy(50_000, () => 0));
  expect([...wide.within(1, 30_000, 30_001)]).toEqual([30_001, 30_002, 30_003]);
});
