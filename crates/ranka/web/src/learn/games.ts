/** The two games that follow the lessons. */

import type { NewGame } from "../api/generated";

export const CAPTURE_GO: NewGame = { board: "7", goal: "capture", opponent: "engine", level: 1 };

export const FIRST_GAME: NewGame = { board: "9", opponent: "engine", level: 1, komi: 0.5 };
