import type {
  BoardChoice,
  ColourChoice,
  Defaults,
  GameView,
  NewGame,
  Opponent,
  Placement,
  RulesName,
} from "../api/generated";
import { type ClockChoices, controlOf, NO_CLOCK } from "../clock/choices";
import { MODEL } from "../game/wording";

export const FEWEST_LINES = 2;
export const MOST_LINES = 52;
export const USUAL_SIZES = ["9", "13", "19"] as const;
export const STRONGEST_LEVEL = 10;

export const FIRST_GAME: NewGame = { board: "9", opponent: "engine", level: 1, colour: "black" };

/** The new-game form. Numbers that are typed are held as text. */
export interface Choices extends ClockChoices {
  size: (typeof USUAL_SIZES)[number] | "other";
  width: string;
  height: string;
  opponent: Opponent | "online";
  level: number;
  /** Whether the level follows the player's results, so that `level` is only the first. */
  adaptive: boolean;
  /** An outside engine to play in place of a level, or empty. */
  engine: string;
  colour: ColourChoice;
  rules: RulesName;
  handicap: number;
  placement: Placement;
  /** Counts only when `ownKomi` is set; otherwise the rules and handicap decide. */
  komi: string;
  ownKomi: boolean;
  /** The rest are for an online game. */
  onlineColour: ColourChoice;
  byRank: boolean;
  listed: boolean;
  aids: boolean;
}

export const FIRST_CHOICES: Choices = {
  size: "9",
  width: "11",
  height: "11",
  opponent: "engine",
  level: 1,
  adaptive: false,
  engine: "",
  colour: "black",
  rules: "japanese",
  handicap: 0,
  placement: "fixed",
  komi: "",
  ownKomi: false,
  onlineColour: "random",
  byRank: false,
  listed: false,
  aids: false,
  ...NO_CLOCK,
};

/** The board's name, or null while the typed size is not one. */
export function boardName({ size, width, height }: Choices): string | null {
  if (size !== "other") return size;
  const lines = [Number(width), Number(height)];
  if (!lines.every((n) => Number.isInteger(n) && n >= FEWEST_LINES && n <= MOST_LINES)) return null;
  return lines[0] === lines[1] ? `${lines[0]}` : lines.join("x");
}

/** Brings the handicap within what the board can hold. */
export function fitted(choices: Choices, limits: Defaults): Choices {
  const handicap = Math.min(choices.handicap, limits.maxHandicap);
  const unfixable = handicap > Math.max(1, limits.maxFixedHandicap);
  return { ...choices, handicap, placement: unfixable ? "free" : choices.placement };
}

export function toNewGame(choices: Choices, board: BoardChoice): NewGame {
  const { opponent, level, colour, rules, handicap, placement, byRank, listed, aids } = choices;
  const evening = {
    handicap,
    ...(handicap > 1 && { placement }),
    ...(choices.ownKomi && { komi: Number(choices.komi) }),
  };
  const { engine, adaptive } = choices;
  const strength = engine ? { engine } : { level, ...(adaptive && { adaptive }) };
  if (opponent === "engine") return { board, rules, opponent, ...strength, colour, ...evening };
  const game: NewGame = { board, rules, opponent: "person", clock: controlOf(choices) };
  if (opponent === "person") return { ...game, ...evening };
  const terms = byRank
    ? { colour: "random" as const }
    : { colour: choices.onlineColour, ...evening };
  return { ...game, ...terms, aids, online: { listed, byRank } };
}

/** Another game like this one. */
export function rematch(game: GameView): NewGame {
  const { name, surface } = game.board;
  const { black, white } = game.players;
  const level = black.level ?? white.level;
  return {
    board: name === MODEL && surface ? surface : name,
    rules: game.rules ?? undefined,
    komi: game.komi ?? undefined,
    handicap: game.handicap,
    placement: game.placement ?? undefined,
    goal: game.goal,
    ...(game.clock && { clock: game.clock.control }),
    ...(game.adaptive && { adaptive: true }),
    ...(level !== null && {
      opponent: "engine",
      ...(level === 0 ? { engine: (black.level === null ? white : black).name } : { level }),
      colour: black.level === null ? "black" : "white",
    }),
  };
}
