import { expect, test } from "vitest";
import { arrange, inParts, refusal } from "./picking";

const picked = (path: string, size = 100) => ({ path, file: { size } as Blob });

test("files go in the order of their numbers, without hidden ones", () => {
  const paths = [".go/10.sgf", ".go/9.sgf", ".go/.DS_Store", ".go/__MACOSX/9.sgf"];
  const arranged = arrange(paths.map((path) => picked(path)));
  expect(arranged.map(({ path }) => path)).toEqual([".go/9.sgf", ".go/10.sgf"]);
});

test("a folder's films and photos are not sent, and its records are whatever their names", () => {
  const files = [picked("a/b.mp4", 1e8), picked("a/b.ZIP", 1e8), picked("a/b"), picked("b", 1e9)];
  expect(files.map((file) => refusal(file) !== null)).toEqual([true, false, false, true]);
});

test("small files go by the hundred and a large one alone", () => {
  const small = Array.from({ length: 600 }, () => picked("a.sgf"));
  const parts = inParts([...small, picked("b.zip", 1e8), picked("c.sgf")]);
  expect(parts.map((part) => part.length)).toEqual([500, 100, 1, 1]);
});
