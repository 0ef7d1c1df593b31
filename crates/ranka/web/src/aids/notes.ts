/** What the marks on the board mean, in words. */

import type { Chain, Preview } from "../api/generated";
import { placeOn } from "../board/forms";
import type { Tone } from "../board/view";
import { ownColour } from "../game/seats";
import { t } from "../strings";
import { chainAt, isInAtari, type Sight } from "./sight";

const MOST_ATARIS_NAMED = 2;

export interface Note {
  readonly text: string;
  readonly tone: Tone;
}

const nameOf = ({ game }: Sight, point: number | undefined) =>
  point === undefined ? "" : placeOn(game.board, point);

function previewNote(
  sight: Sight,
  { stone, captures, liberties, influence }: Preview,
): Note | null {
  const { on, overlays } = sight;
  const at = nameOf(sight, stone.point);
  if (captures.length > 0 && liberties.length > 0) {
    return { text: t.aids.wouldCapture(at, captures.length), tone: "good" };
  }
  if ((on.atari || on.liberties) && liberties.length === 1) {
    return { text: t.aids.wouldBeInAtari(at), tone: "warning" };
  }
  if (on.control && on.preview && overlays) {
    const sign = stone.colour === "black" ? 1 : -1;
    const held = (values: number[]) => values.filter((value) => sign * value > 0).length;
    const gain = held(influence) - held(overlays.influence);
    if (gain > 0) return { text: t.aids.wouldGain[stone.colour](at, gain), tone: "info" };
  }
  return on.liberties ? { text: t.aids.wouldBreathe(at, liberties.length), tone: "info" } : null;
}

/** About the point being looked at. */
export function pointNote(sight: Sight): Note | null {
  const { on, overlays, preview, illegal, point } = sight;
  const reason = illegal.find((entry) => entry.point === point)?.reason ?? preview?.illegal;
  if (reason && reason !== "occupied") {
    return on.illegal ? { text: t.illegal[reason], tone: "bad" } : null;
  }
  if (preview) return previewNote(sight, preview);
  const chain = chainAt(overlays?.chains ?? [], point);
  if (on.life && chain?.alive) return { text: t.aids.alive, tone: "good" };
  if (on.liberties && chain) {
    const text = t.aids.breathes(chain.stones.length, chain.liberties.length);
    return { text, tone: isInAtari(chain) ? "warning" : "info" };
  }
  const eye = on.life && overlays?.eyes.find((entry) => entry.point === point);
  return eye ? { text: t.aids.eye(t.colours[eye.colour]), tone: "good" } : null;
}

/** About the whole position: the hint, and the largest chains in atari, one's own first. */
export function positionNotes(sight: Sight): Note[] {
  const { game, on, overlays, hint } = sight;
  const own = ownColour(game);
  const warning = ({ colour, stones, liberties }: Chain): Note => {
    const [at, last] = [nameOf(sight, stones[0]), nameOf(sight, liberties[0])];
    const text =
      colour === own
        ? t.aids.yourAtari(stones.length, at, last)
        : t.aids.atari(t.colours[colour], stones.length, at, last);
    return { text, tone: "warning" };
  };
  const notes = (on.atari && overlays ? overlays.chains.filter(isInAtari) : [])
    .sort((a, b) => +(b.colour === own) - +(a.colour === own) || b.stones.length - a.stones.length)
    .slice(0, MOST_ATARIS_NAMED)
    .map(warning);
  if (!hint) return notes;
  const text = hint.point === null ? t.aids.hintPass : t.aids.hintAt(nameOf(sight, hint.point));
  return [{ text, tone: "good" }, ...notes];
}
