import { useMemo } from "preact/hooks";
import { historyKeys, openBench } from "../editor/bench";
import { copyVariation } from "../editor/clipboard";
import { isInControl, outboxOf } from "../editor/outboxes";
import { useShortcuts } from "../editor/shortcuts";
import { type DeskProps, type Layer, useDeskSignal } from "../study/desk";

/** The editor's Play tool, for trying moves under analysis. Absent where the record is not ours to edit. */
export function usePlayer(desk: DeskProps): Layer | undefined {
  const held = useDeskSignal(desk);
  const outbox = isInControl(desk.game) ? outboxOf(desk.game.id) : undefined;
  const bench = useMemo(() => outbox && openBench(held, outbox), [held, outbox]);
  useShortcuts({ keys: bench ? historyKeys(bench) : {}, copy: () => copyVariation(desk) });
  return bench?.layer;
}
