/** Each open record's outbox. One outlives its screen until it is empty. */
import { effect, type ReadonlySignal, untracked } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { client } from "../api";
import type { GameView } from "../api/generated";
import { me } from "../people/me";
import { notify } from "../shell/notices";
import { type Outbox, openOutbox } from "./outbox";

interface Open {
  readonly outbox: Outbox;
  /** Present while it drains with no screen. */
  stop?(): void;
}

const open = new Map<string, Open>();

const flushAll = () => {
  for (const { outbox } of open.values()) outbox.flush();
};
addEventListener("pagehide", flushAll);
addEventListener("visibilitychange", flushAll);
addEventListener("beforeunload", (event) => {
  // They are kept for this browser's next visit, but nobody else would see them until then.
  if ([...open.values()].some(({ outbox }) => outbox.heldUp.peek())) event.preventDefault();
});

export const outboxOf = (id: string) => open.get(id)?.outbox;

export const isInControl = ({ record, you }: GameView) => {
  const controller = record?.presentation?.controller;
  return !!record && (controller ? controller.handle === me.value?.person.handle : you.owner);
};

function drain(id: string, held: Open) {
  const { outbox } = held;
  outbox.flush();
  if (outbox.isSaved.peek()) return void open.delete(id);
  const ignore = () => {};
  function finish() {
    held.stop?.();
    open.delete(id);
  }
  const quiet = { presence: ignore, connected: ignore, trouble: ignore };
  const unwatch = client.watch(id, { ...quiet, view: outbox.see, gone: finish });
  const unfollow = effect(() => {
    if (outbox.isSaved.value) finish();
  });
  held.stop = () => {
    unwatch();
    unfollow();
  };
}

/** The outbox of the record whose views these are. */
export function useOutbox(view: ReadonlySignal<GameView>): Outbox {
  const { id } = view.peek();
  const held = useMemo(() => {
    const tell = (text: string) => notify(text, "error");
    const found = open.get(id) ?? { outbox: untracked(() => openOutbox(client, view.value, tell)) };
    found.stop?.();
    open.set(id, found);
    return found;
  }, [id, view]);
  useLayoutEffect(() => {
    const unsubscribe = view.subscribe(held.outbox.see);
    return () => {
      unsubscribe();
      drain(id, held);
    };
  }, [id, view, held]);
  return held.outbox;
}
