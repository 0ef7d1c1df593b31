import type { Colour } from "../../api/generated";
import { count } from "./count";

export const surfaceView = {
  farSide: {
    turnRound: "Turn the board round to its far side",
    alarm: (stones: number, colour: Colour) =>
      `Show ${count(stones, `${colour} stone`)} in atari, out of sight`,
  },
};
