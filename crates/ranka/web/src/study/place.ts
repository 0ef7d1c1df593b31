/** Keeps our place in a tree while the tree changes. */
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameView } from "../api/generated";
import type { Outbox } from "../editor/outbox";
import { idAt, indexOfId, nodeAt } from "../game/tree";
import { changeTab, tabOf } from "../tabs/tabs";
import type { DeskProps } from "./desk";
import { carriedOver, openStudy, type Study } from "./study";

function studyOf(game: GameView, before: DeskProps | null, outbox?: Outbox): Study {
  if (before?.game.nodes === game.nodes) return before.study;
  // A game that goes on shows its newest move, unless the viewer has stepped back from it.
  const goesOn = game.recording || game.phase !== "finished";
  if (goesOn && before?.study.next.peek() === undefined) return openStudy(game, game.current);
  if (before) return carriedOver(game, before, outbox?.resolve);
  return openStudy(game, indexOfId(game.nodes, tabOf(game.id)?.node ?? 0));
}

/** Opens where the game's tab was last left, and goes where each edit leads. */
export function useStudy(game: GameView, outbox?: Outbox): Study {
  const before = useRef<DeskProps | null>(null);
  const study = useMemo(() => studyOf(game, before.current, outbox), [game, outbox]);
  before.current = { game, study };
  const goal = outbox?.goal.value;
  useLayoutEffect(() => {
    if (!outbox || !goal || outbox.game.peek() !== game) return;
    outbox.goal.value = null;
    const index = indexOfId(game.nodes, outbox.resolve(goal.node));
    if (index !== undefined) study.goTo(index);
  }, [outbox, goal, game, study]);
  const { id, nodes } = game;
  useEffect(
    () =>
      study.current.subscribe((index) => {
        const node = idAt(nodes, index);
        if (node >= 0) changeTab(id, { node, move: nodeAt(nodes, index).moveNumber });
      }),
    [id, nodes, study],
  );
  return study;
}
