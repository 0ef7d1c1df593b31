/** How problem files say that a line is right or wrong. */
import type { Colour, NodeView } from "../api/generated";

/** `solved` ends the problem there; `right` may stand at the start of a line that goes on. */
export type Sign = "solved" | "right" | "wrong";

/** goproblems.com's words, which may be run together with each other and with the comment. */
const KEYWORDS =
  /(?<![A-Z]|(?:NOT|TOP|BOTTOM|UPPER|LOWER|THE)[ -])(?:RIGHT|CHOICE|FORCE|NOTTHIS)+(?![A-Z]{2})/g;
const RIGHT =
  /^\W*(?:correct|solution|solved|success)\b(?! (?:\w+ )?(?:is|was|would)\b)|^\W*right(?:[.!,:]|$)|\b(?:is|that's) (?:also )?correct\b|^\+$|(?<![不非])(?:正解|正确|正確)(?![はがで是为為])|정해|정답/im;
const WRONG =
  /^\W*(?:wrong|incorrect|fail(?:s|ed|ure)?|not (?:correct|right))\b|\b(?:is|that's) (?:also )?(?:wrong|incorrect|not correct)\b|不正[解确確]|失敗|失败|错误|錯誤|실패|오답/im;
/** "White fails" is good news for Black. */
const FAILURE_OF = {
  black: /[黑黒흑][の棋方 ]?(?:失敗|失败|실패)/g,
  white: /[白백][の棋方 ]?(?:失敗|失败|실패)/g,
};

const keywordsOf = ({ comment }: NodeView) => comment.match(KEYWORDS)?.join() ?? "";

/** The author wants the reply that leads here to be among those that are played. */
export const isChoice = (node: NodeView) => keywordsOf(node).includes("CHOICE");

/** A comment without the words that are meant for the program. */
export const spoken = (comment: string) => comment.replace(KEYWORDS, "").replace(/^\+$/, "").trim();

export function signOf(node: NodeView, solver: Colour): Sign | null {
  if (keywordsOf(node).includes("RIGHT")) return "solved";
  const has = (name: string) => node.judgements?.includes(name);
  const [good, bad] = solver === "black" ? ["GB", "GW"] : ["GW", "GB"];
  const isOwn = node.move?.colour === solver;
  if (has("WV") || (isOwn && has("BM"))) return "wrong";

  const theirFailure = FAILURE_OF[solver === "black" ? "white" : "black"];
  const words = `${node.name ?? ""}\n${node.comment}`.replace(theirFailure, "");
  // A comment that has both gives its verdict first, and then speaks of other moves.
  const [right, wrong] = [words.search(RIGHT), words.search(WRONG)];
  if (wrong >= 0 && (right < 0 || wrong <= right)) return "wrong";
  if (right >= 0 || has(good) || (isOwn && has("TE"))) return "right";
  return has(bad) ? "wrong" : null;
}
