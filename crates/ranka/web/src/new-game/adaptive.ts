import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import type { Adaptive, BoardChoice } from "../api/generated";
import { t } from "../strings";

/** Where the adaptive opponent stands on this board; null until that is known, or with no board. */
export function useAdaptive(board: BoardChoice | null): Adaptive | null {
  const [known, setKnown] = useState<{ board: BoardChoice; standing: Adaptive }>();
  useEffect(() => {
    let current = true;
    // Without the answer a game still starts, and at the right level.
    if (board) {
      client.adaptive(board).then(
        (standing) => current && setKnown({ board, standing }),
        () => {},
      );
    }
    return () => {
      current = false;
    };
  }, [board]);
  return known?.board === board ? known.standing : null;
}

export function standingText({ level, last }: Adaptive): string {
  if (!level || !last) return t.adaptive.first;
  return t.adaptive[last.won ? "afterWin" : "afterLoss"](level, last.level);
}
