import { expect, test } from "vitest";
import type { GameView, ResultView } from "../api/generated";
import { gameAfter } from "../testing/games";
import { statusOf } from "./status";
import { resultText } from "./wording";

const shared: Partial<GameView> = {
  you: { seats: ["black", "white"], owner: true, canUndo: true, canAskUndo: false, aidsOff: false },
};

test.each<[string[], Partial<GameView>, string]>([
  [[], {}, "Your turn"],
  [[], shared, "Black to play"],
  [["A1"], { thinking: true }, "White is thinking"],
  [["A1", "pass"], {}, "White passed"],
  [["pass"], shared, "Black passed"],
  [["pass", "pass"], {}, "Your turn"],
  [["pass", "pass", "pass"], shared, "Black passed"],
  [["A1", "pass", "pass"], { ...shared, rules: "aga" }, "Black passed"],
  [["A1", "pass", "pass", "pass"], { rules: "aga" }, "Your turn"],
  [["pass", "pass"], { phase: "counting", thinking: true }, "Looking for dead stones"],
])("after %j with %j: %s", (moves, rest, headline) => {
  expect(statusOf(gameAfter(moves, rest)).headline).toBe(headline);
});

const byPoints: ResultView = { text: "B+3.5", winner: "black", reason: "score", margin: 3.5 };
const noMargin = { ...byPoints, margin: null };

test.each<[ResultView, "black" | "white" | null, string]>([
  [byPoints, "black", "You won by 3.5"],
  [byPoints, "white", "Black won by 3.5"],
  [byPoints, null, "Black won by 3.5"],
  [{ ...noMargin, reason: "resignation" }, "black", "You won by resignation"],
  [{ ...noMargin, reason: "time" }, null, "Black won on time"],
  [{ ...noMargin, reason: "unknown" }, null, "Black won"],
  [{ ...noMargin, winner: null, reason: "draw" }, null, "A draw"],
  [{ ...noMargin, winner: null, reason: "void" }, "black", "No result"],
])("%j as seen by %s", (result, you, text) => {
  expect(resultText(result, you)).toBe(text);
});
