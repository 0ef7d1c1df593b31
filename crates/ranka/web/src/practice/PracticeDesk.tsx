import { useState } from "preact/hooks";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import { Segments } from "../ui/fields";
import { Autoplay } from "./Autoplay";
import { Guess } from "./Guess";
import { problemStarts } from "./problem";
import { Solve } from "./Solve";
import "./practice.css";

const MODES = { autoplay: Autoplay, guess: Guess, solve: Solve };
type Mode = keyof typeof MODES;

/** A game may start with handicap stones, but only a problem starts with white ones. */
function usualMode({ game: { nodes, kind }, study }: DeskProps): Mode {
  const [start] = kind === "game" ? [] : problemStarts(nodes, study.children);
  for (let node = nodes[start ?? -1]; node; node = nodes[node.parent ?? -1]) {
    if (!node.move && node.added.some(({ colour }) => colour === "white")) return "solve";
  }
  return "autoplay";
}

export function PracticeDesk(props: DeskProps) {
  const [mode, setMode] = useState(() => usualMode(props));
  if (!props.game.nodes.some(({ move }) => move)) return <p class="muted">{t.practice.noMoves}</p>;
  const Exercise = MODES[mode];
  return (
    <div class="practice">
      <Segments<Mode>
        label={t.practice.modes}
        value={mode}
        options={(Object.keys(MODES) as Mode[]).map((value) => ({
          value,
          label: t.practice[value].name,
        }))}
        onChange={setMode}
      />
      <Exercise {...props} />
    </div>
  );
}
