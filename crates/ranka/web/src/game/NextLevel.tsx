import { useMemo } from "preact/hooks";
import type { GameView } from "../api/generated";
import { useAdaptive } from "../new-game/adaptive";
import { rematch } from "../new-game/choices";
import { t } from "../strings";

/** After a game against the adaptive opponent. */
export function NextLevel({ game }: { game: GameView }) {
  const level = useAdaptive(useMemo(() => rematch(game).board, [game]))?.level;
  return level ? <p class="muted">{t.adaptive.next(level)}</p> : null;
}
