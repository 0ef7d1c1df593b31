/** Where a review's controller is: told by their page, and followed by everyone else's. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError } from "../api/errors";
import { PASSING, type Session } from "../game/session";
import { idAt, indexOfId } from "../game/tree";
import type { DeskProps } from "../study/desk";
import { isProvisional } from "./overlay";

const BETWEEN_MS = 50;
const AFTER_FAILURE_MS = 1000;

/** Sends one place at a time, and skips those that were left meanwhile. */
function openPointer(id: string) {
  let wanted: number | undefined;
  let isBusy = false;
  async function run() {
    isBusy = true;
    while (wanted !== undefined) {
      const node = wanted;
      const hasFailed = await client.point(id, node).then(
        () => false,
        (error) => error instanceof ClientError && PASSING.includes(error.code),
      );
      if (!hasFailed && wanted === node) wanted = undefined;
      await new Promise((resume) => setTimeout(resume, hasFailed ? AFTER_FAILURE_MS : BETWEEN_MS));
    }
    isBusy = false;
  }
  return (node: number | undefined) => {
    wanted = node;
    if (!isBusy) void run();
  };
}

/** Says whether we have wandered off, and gives the way back. */
export function useFollowing(session: Session, { game, study }: DeskProps, leads: boolean) {
  const told = session.pointed.value;
  const last = useRef<number | undefined>(undefined);
  const isFirst = last.current === undefined;
  last.current = told ?? last.current;
  const pointed = last.current;
  const index = pointed === undefined ? undefined : indexOfId(game.nodes, pointed);
  const [isAway, setAway] = useState(false);
  const [point] = useState(() => openPointer(game.id));

  // A page that opens in the middle of a review joins it, even if it is the controller's own.
  const hasLed = useRef(false);
  useLayoutEffect(() => {
    const joins = leads ? isFirst && !hasLed.current : !isAway;
    if (index !== undefined && joins && index !== study.current.peek()) study.goTo(index);
  }, [index, study, leads, isAway, isFirst]);

  useLayoutEffect(() => {
    let before = study.current.peek();
    return study.current.subscribe((now) => {
      if (now !== before && last.current !== undefined) {
        setAway(!leads && idAt(game.nodes, now) !== last.current);
      }
      before = now;
    });
  }, [game.nodes, study, leads]);
  useLayoutEffect(() => setAway(false), [leads]);

  const here = idAt(game.nodes, study.current.value);
  const [isTold, isLost, connected] = [told !== undefined, told === null, session.connected.value];
  useEffect(() => {
    if (!leads || !isTold) return;
    const node = idAt(game.nodes, study.current.peek());
    hasLed.current = true;
    if (!isProvisional(node)) point(node);
    return () => point(undefined);
  }, [here, leads, isTold, isLost, connected]);

  return { isAway: isAway && !leads, rejoin: () => setAway(false) };
}
