import type { GameView } from "../api/generated";
import { moveText, type Status } from "../game/status";
import { nodeAt } from "../game/tree";
import { t } from "../strings";
import type { Filming } from "./filming";

/** What the camera is doing, in plain words. */
export function cameraStatus(filming: Filming, game: GameView): Status {
  const words = t.camera;
  const last = moveText(game, nodeAt(game.nodes, game.current));
  if (game.phase !== "playing") return { headline: words.over, detail: last };
  const [power, failure, trouble] = [
    filming.power.value,
    filming.failure.value,
    filming.trouble.value,
  ];
  if (failure)
    return { headline: words.failed, detail: words.failures[failure], mood: "attention" };
  if (power === "off") return { headline: words.off, detail: words.offDetail };
  if (power === "paused") return { headline: words.paused, detail: words.pausedDetail };
  if (power === "opening") {
    return { headline: words.opening, detail: words.openingDetail, mood: "waiting" };
  }
  if (trouble)
    return { headline: words.unsent, detail: words.retrying(trouble), mood: "attention" };
  const reply = filming.reply.value;
  if (!reply || reply.state === "searching") {
    const detail = reply?.problem ?? words.searchingDetail;
    return { headline: words.searching, detail, mood: "waiting" };
  }
  return {
    headline: reply.state === "covered" ? words.covered : words.following(game.moves.length + 1),
    detail: last ?? words.noMoves,
  };
}
