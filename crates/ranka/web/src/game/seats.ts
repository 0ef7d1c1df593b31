import type { Colour, GameSummary, GameView } from "../api/generated";

export const COLOURS: readonly Colour[] = ["black", "white"];

export const other = (colour: Colour): Colour => (colour === "black" ? "white" : "black");

/** The colour that "you" means: null at a shared screen, and when watching. */
export function ownColour({ you }: GameView): Colour | null {
  return you.seats.length === 1 ? (you.seats[0] ?? null) : null;
}

/** The same for a game in one's own list, where only the engine takes a seat from the owner. */
export function ownerColour({ players }: GameSummary): Colour | null {
  const engine = COLOURS.find((colour) => players[colour].level !== null);
  return engine ? other(engine) : null;
}

/** Of the games that are played here, only the online ones have people with names. */
export function isOnline({ kind, players }: GameSummary): boolean {
  return kind === "game" && COLOURS.some((c) => players[c].level === null && players[c].name);
}

export function isOurTurn({ phase, toMove, you }: GameView): boolean {
  return (phase === "playing" || phase === "placing") && you.seats.includes(toMove);
}
