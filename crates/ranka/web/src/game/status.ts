import type { GameView, NodeView } from "../api/generated";
import { placeOn } from "../board/forms";
import { t } from "../strings";
import { COLOURS, isOurTurn, ownColour } from "./seats";
import { nodeAt } from "./tree";
import { nameOf, resultText } from "./wording";

/** Where a game stands, in a few words. */
export interface Status {
  readonly headline: string;
  readonly detail?: string;
  readonly mood?: "waiting" | "attention" | "over";
}

export function statusOf(game: GameView): Status {
  if (game.phase === "finished") return finished(game);
  if (game.phase === "waiting") return { headline: t.status.waiting, mood: "waiting" };
  if (game.phase === "counting") return counting(game);
  const status = game.phase === "placing" ? placing(game) : playing(game);
  return game.you.seats.length > 0 ? status : { ...status, detail: t.status.watching };
}

function finished(game: GameView): Status {
  const { result } = game;
  const whyVoid = game.moves.length < 2 ? t.result.calledOff : t.result.voidDetail;
  return {
    headline: result ? resultText(result, ownColour(game), game.online?.people) : t.result.void,
    detail: result?.reason === "void" ? whyVoid : undefined,
    mood: "over",
  };
}

function counting(game: GameView): Status {
  const { count, you, moves } = game;
  if (!count) {
    const detail = moves.at(-1) === "pass" ? t.status.bothPassed : undefined;
    return { headline: t.status.findingDead, detail, mood: "waiting" };
  }
  const headline = t.status.counting;
  if (you.seats.length === 0) return { headline, detail: t.status.watching };
  const accepted = you.seats.every((colour) => count.accepted[colour]);
  if (accepted) return { headline, detail: t.status.awaitingAcceptance };
  const first = game.online && COLOURS.find((colour) => count.accepted[colour]);
  const detail = first ? t.status.hasAccepted(nameOf(game, first)) : t.status.countingDetail;
  return { headline, detail };
}

function placing({ handicap, setup, thinking }: GameView): Status {
  return {
    headline: t.status.placing,
    detail: t.status.placingDetail(handicap - setup.length),
    mood: thinking ? "waiting" : undefined,
  };
}

function playing(game: GameView): Status {
  const node = nodeAt(game.nodes, game.current);
  const mover = nameOf(game, game.toMove);
  const yours = ownColour(game) === game.toMove;
  const headline = yours ? t.status.yourTurn : t.status.turn(mover);
  const detail = moveText(game, node);
  if (game.thinking) return { headline: t.status.thinking(mover), detail, mood: "waiting" };
  if (!isOurTurn(game)) return { headline, detail };
  if (!node.move) return { headline, detail: t.status.firstMove };
  if (node.move.point !== null) return { headline, detail };
  if (wasJustResumed(game)) return { headline, detail: t.status.resumed };
  return {
    headline: t.status.passed(nameOf(game, node.move.colour)),
    detail: yours ? t.status.passToo : t.status.passTooFor(mover),
    mood: "attention",
  };
}

/** Whether the passes that end the moves have all been spent on counts. */
function wasJustResumed({ moves, rules, toMove }: GameView): boolean {
  const passes = moves.length - 1 - moves.findLastIndex((move) => move !== "pass");
  // Under AGA rules White passes last, so a count may take three.
  return rules === "aga" ? passes >= 2 && toMove === "black" : passes % 2 === 0;
}

export function moveText({ board }: GameView, node: NodeView): string | undefined {
  const { move, moveNumber, removed } = node;
  if (!move) return undefined;
  const colour = t.colours[move.colour];
  if (move.point === null) return t.status.passedDetail(moveNumber, colour);
  const at = placeOn(board, move.point);
  const captured = removed.filter((stone) => stone.colour !== move.colour).length;
  return captured > 0
    ? t.status.captured(moveNumber, colour, at, captured)
    : t.status.played(moveNumber, colour, at);
}
