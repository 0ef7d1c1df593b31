import type { Colour, GameView } from "../api/generated";

export const COLOURS: readonly Colour[] = ["black", "white"];

export const other = (colour: Colour): Colour => (colour === "black" ? "white" : "black");

/** The colour that "you" means: null at a shared screen, and when watching. */
export function ownColour({ you }: GameView): Colour | null {
  return you.seats.length === 1 ? (you.seats[0] ?? null) : null;
}

export function isOurTurn({ phase, toMove, you }: GameView): boolean {
  return (phase === "playing" || phase === "placing") && you.seats.includes(toMove);
}
