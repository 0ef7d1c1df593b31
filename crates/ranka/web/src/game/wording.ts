/** Names, settings and results in words. */

import type { BoardInfo, Colour, GameView, PlayerInfo, ResultView, Sides } from "../api/generated";
import { t } from "../strings";
import { ownColour } from "./seats";

export type ShapeKind = keyof typeof t.shapes;

export const isShapeKind = (kind: string): kind is ShapeKind => Object.hasOwn(t.shapes, kind);

/** The name that stands for every surface that is not built in. */
export const MODEL = "model";

/** `9x13` as `9×13`, `19` as `19×19`, and `sphere:5` as `Globe 5`. */
export function boardText(board: string): string {
  if (board === MODEL) return t.model.name;
  const [kind = "", size = ""] = board.split(":");
  if (isShapeKind(kind)) return t.gallery.numbered(t.shapes[kind].name, size);
  const [width = board, height = width] = board.split("x");
  return t.game.size(width, height);
}

/** A board's name, and for a surface how many points it has. */
export function boardNameText({ name, surface, pointNames }: BoardInfo): string {
  const parts = [
    name === MODEL ? surface?.name : boardText(name),
    surface && t.gallery.points(pointNames.length),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function settingsText(game: GameView): string {
  const { board, players, rules, komi, handicap, goal } = game;
  const level = players.black.level ?? players.white.level;
  const parts = [
    boardNameText(board),
    !!level && (game.adaptive ? t.adaptive : t.game).level(level),
    ...(goal === "capture"
      ? [t.game.captureGo]
      : [rules && t.rules[rules], komi !== null && t.game.komi(komi)]),
    handicap > 1 && t.game.handicap(handicap),
  ];
  return parts.filter(Boolean).join(" · ");
}

type Named = Pick<PlayerInfo, "name" | "rank">;

export const personText = ({ name, rank }: Named) => (rank ? t.game.ranked(name, rank) : name);

/** What a sentence calls a player: by name in an online game, and otherwise by colour. */
export function nameOf({ online }: GameView, colour: Colour): string {
  return online?.people?.[colour].name ?? t.colours[colour];
}

/** For a tab, where online games would otherwise all look alike. */
export function labelOf({ title, online }: GameView): string {
  const people = online?.people;
  return people ? t.library.versus(people.black.name, people.white.name) : title;
}

export function playerText(game: GameView, colour: Colour): string {
  const { name, rank, level } = game.players[colour];
  if (level) return t.game.engine;
  if (ownColour(game) === colour && !game.online) return t.game.you;
  return personText({ name: name || t.colours[colour], rank });
}

export function resultText(
  result: ResultView,
  you: Colour | null,
  people?: Sides<Named> | null,
): string {
  const { winner, reason, margin } = result;
  if (reason === "draw") return t.result.draw;
  if (reason === "void") return t.result.void;
  if (!winner) return result.text;
  let how = margin === null ? "" : t.result.margin(margin);
  if (reason !== "score" && reason !== "unknown") how = t.result[reason];
  return winner === you
    ? t.result.youWon(how)
    : t.result.won(people?.[winner].name ?? t.colours[winner], how);
}

export function leadText({ winner, margin }: ResultView): string {
  return winner && margin ? t.result.leads(t.colours[winner], margin) : t.result.level;
}
