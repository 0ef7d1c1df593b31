import { signal } from "@preact/signals";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Colour, NodeView } from "../api/generated";
import { openStudy } from "../study/study";
import { gameAfter, moveNode, node, onModel, POINT_NAMES } from "../testing/games";
import { Guessing, type Sides } from "./guessing";
import { regionAround } from "./hint";
import { signOf, spoken } from "./signs";
import { Solving } from "./solving";

const at = (name: string) => POINT_NAMES.indexOf(name);

/** Reads such as `(bA1[RIGHT] wB2)(bB2{BM})`. `+C3` sets up a white stone, and `.` is a bare node. */
function tree(text: string): NodeView[] {
  const nodes = [node(null)];
  const forks: number[] = [];
  let last = 0;
  for (const [token, kind, name = "", mark, comment = ""] of text.matchAll(
    /[()]|([bw+.])([A-C]\d|pass)?(?:\{(\w+)\})?(?:\[(.*?)\])?/g,
  )) {
    const rest = { comment, judgements: mark ? [mark] : [] };
    if (token === "(") forks.push(last);
    else if (token === ")") last = forks.pop() ?? 0;
    else {
      const added = kind === "+" ? [{ point: at(name), colour: "white" as const }] : [];
      const isMove = kind === "b" || kind === "w";
      const colour = kind === "b" ? "black" : "white";
      last =
        nodes.push(isMove ? moveNode(last, colour, name, rest) : node(last, { ...rest, added })) -
        1;
    }
  }
  return nodes;
}

function solve(text: string, random = () => 0) {
  const game = gameAfter([], { nodes: tree(text) });
  const study = openStudy(game);
  const solving = new Solving(game.nodes, study, random);
  solving.begin();
  function play(moves: string) {
    for (const name of moves.split(" ")) {
      solving.play(name === "pass" ? null : at(name));
      vi.runAllTimers();
    }
    return solving.phase.value;
  }
  return { solving, study, play };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe("signs", () => {
  const sign = (comment: string, solver: Colour = "black") => signOf(node(0, { comment }), solver);
  test.each([
    ["solved", ["RIGHT", "Well done.RIGHT", "CHOICERIGHT", "RIGHTGood."]],
    [
      "right",
      [
        "Correct.",
        "-- CORRECT --",
        "This is also correct",
        "Right!",
        "+",
        "正解图",
        "정해",
        "正解。2で3は失敗",
      ],
    ],
    [
      "wrong",
      [
        "Wrong; a ko.",
        "Incorrect",
        "Not correct",
        "不正解",
        "失败图",
        "실패",
        "黑失败",
        "失敗。正解は1",
      ],
    ],
    [
      null,
      [
        "COPYRIGHT",
        "THE UPPER RIGHT",
        "Right side first",
        "Correct is A",
        "Find the correct move",
        "白失败",
      ],
    ],
  ])("%s", (wanted, comments) => {
    for (const comment of comments) expect(sign(comment), comment).toBe(wanted);
  });

  test("keywords are not shown", () => {
    expect(spoken("CHOICE Lives.RIGHT")).toBe("Lives.");
  });
});

describe("solving", () => {
  test.each([
    ["RIGHT at the end", "(bB2 wA1)(bA1 wB2 (bC1 wC2)(bC2[RIGHT]))", ["A1 C2"], ["B2", "A1 C1"]],
    ["no marks", "(bA1 wB2 (bC2)(bC1))(bB2 wA1)", ["A1 C2"], ["B2", "A1 C1"]],
    ["only mistakes marked", "(bA1{WV} wB2)(bB2)(bC1 wB2[Wrong])(bC2)", ["B2", "C2"], ["A1", "C1"]],
    ["a tesuji first", "(bB2{BM})(bA1{TE} wB2 (bC2)(bC1))", ["A1 C2"], ["B2", "A1 C1"]],
    ["who is better", "(bA1 wB2{GW})(bB2 wA1{GB})", ["B2"], ["A1"]],
    ["White to play", "(wA1{GB})(wB2{GW})", ["B2"], ["A1"]],
    ["headings", "(.[失败图] bB2 wA1)(.[正解图] bA1 wB2 bC2)", ["A1 C2"], ["B2"]],
    ["lines that repeat", "(bA1[失败] wB2 bC1 wC2)(bA1[正解] wB2 bC2)", ["A1 C2"], ["A1 C1"]],
    ["a verdict after the move", "(bA1 .[Wrong])(bB2 .[Correct])", ["B2"], ["A1"]],
    ["play after RIGHT", "(bB2)(bA1[RIGHT] wB2 bC2)", ["A1"], ["B2"]],
    ["a pass", "(bA1 wB2)(bpass[RIGHT])", ["pass"], ["A1"]],
  ])("%s", (_, text, right, wrong) => {
    for (const moves of right) expect(solve(text).play(moves), moves).toBe("right");
    for (const moves of wrong) expect(solve(text).play(moves), moves).toBe("wrong");
  });

  test("the reply is drawn from those that lead to a CHOICE", () => {
    const text = "bA1 (wA2 bA3[RIGHT])(wB2 bB3[RIGHT CHOICE])(wC2[CHOICE] bC3[RIGHT])";
    expect(solve(text, () => 0).play("A1 B3")).toBe("right");
    expect(solve(text, () => 0.9).play("A1 C3")).toBe("right");
  });

  test("a move outside the tree, stepping ahead, stepping back and the solution", () => {
    const { solving, study, play } = solve("(bB2 wA1)(bA1 wB2 bC2[RIGHT])");
    expect(play("C3")).toBe("unknown");
    study.step(1);
    expect([study.current.value, solving.phase.value]).toEqual([0, "ahead"]);
    expect(play("B2")).toBe("wrong");
    study.step(-1);
    expect([study.current.value, solving.phase.value]).toEqual([0, "asking"]);
    solving.showSolution();
    vi.runAllTimers();
    expect(solving.over(study.source.state.value).labels).toEqual(
      ["A1", "B2", "C2"].map((name, order) => ({ point: at(name), text: `${order + 1}` })),
    );
    solving.open();
    expect([play("A1 C2"), solving.solved.value.size]).toEqual(["right", 0]);
  });

  test("each setup under the root is a problem of its own", () => {
    const { solving, play } = solve("(+C3[One] bA1)(+B3[Only a picture])(. +A3[Two] wB2 bB1 wC1)");
    expect([solving.starts.length, solving.comment, play("A1")]).toEqual([2, "One", "right"]);
    solving.open(1);
    expect([solving.comment, solving.problem.value.solver]).toEqual(["Two", "white"]);
    expect([play("B2 C1"), solving.solved.value.size]).toEqual(["right", 2]);
  });
});

describe("guessing", () => {
  test("scores first tries, plays the other side and passes, and allows no look ahead", () => {
    const game = gameAfter(["A1", "B2", "pass", "C3", "C1", "A3", "B1"]);
    const study = openStudy(game, 7);
    const guessing = new Guessing(game.nodes, study, signal<Sides>("black"));
    const stop = guessing.begin();
    guessing.guess(at("A1"));
    vi.runAllTimers();
    study.seek(7);
    expect([study.current.value, guessing.outcome.value]).toEqual([4, "ahead"]);
    study.seek(1);
    vi.runAllTimers();
    expect([study.current.value, guessing.asked.value]).toEqual([1, null]);
    study.seek(4);
    for (const name of ["A1", "A2", "A2"]) guessing.guess(at(name));
    expect(guessing.misses.value).toEqual([at("A2")]);
    guessing.guess(at("C1"));
    vi.runAllTimers();
    guessing.giveUp();
    expect([guessing.score.value, guessing.isOver]).toEqual([{ asked: 3, first: 1, run: 0 }, true]);
    stop();
  });

  test("a hint narrows round the answer, and never down to it", () => {
    const flat = { grid: { width: 19, height: 19, starPoints: [] }, stones: Array(361).fill(null) };
    const sizes = [1, 2, 3, 9].map((level) => regionAround(flat, 60, level).points.length);
    expect(sizes).toEqual([100, 25, 4, 4]);
    for (const state of [flat, openStudy(onModel(gameAfter([]))).source.state.value]) {
      for (const answer of state.stones.keys()) {
        const { points } = regionAround(state, answer, 9);
        expect(points).toContain(answer);
        expect(points.length).toBeGreaterThanOrEqual(3);
        expect(points.length).toBeLessThan(7);
      }
    }
  });
});
