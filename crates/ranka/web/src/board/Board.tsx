import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { setPreferences, viewOptions } from "./options";
import { activeSource, shownState } from "./stage";
import type { BoardState, BoardView, MountBoardView } from "./view";

/** The board's element carries its view and state, so that tests can ask what is drawn where. */
export type BoardElement = HTMLDivElement & { view?: BoardView; state?: BoardState };

/** How often a view that stops drawing is mounted afresh before giving up. */
const MOST_REMOUNTS = 3;

const loadView = async (): Promise<MountBoardView> => (await import("../board3d")).mountBoard3d;

/** Mounts a board view, and keeps it in step with the active screen. */
export function Board() {
  const container = useRef<BoardElement>(null);
  const view = useSignal<BoardView | null>(null);
  const [losses, setLosses] = useState(0);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (losses > MOST_REMOUNTS) return setFailed(true);
    let wanted = true;
    function show(mount: MountBoardView) {
      const element = container.current;
      if (!wanted || !element) return;
      element.view = mount(
        element,
        {
          hover: (point) => activeSource.value?.hover?.(point),
          pick: (point, pointer) => activeSource.value?.pick?.(point, pointer),
          lost: () => setLosses(losses + 1),
        },
        viewOptions.value,
      );
      view.value = element.view;
    }
    loadView()
      .then(show)
      .catch((error) => {
        console.error(error);
        setFailed(true);
      });
    return () => {
      wanted = false;
      view.value?.dispose();
      view.value = null;
    };
  }, [losses, view]);

  useSignalEffect(() => view.value?.setOptions(viewOptions.value));
  useSignalEffect(() => {
    const state = shownState.value;
    if (!state || !view.value || !container.current) return;
    view.value.setState(state);
    container.current.state = state;
  });

  const { sound } = viewOptions.value;
  return (
    <>
      <div ref={container} class="board" role="img" aria-label={t.board.label} />
      {failed && <p class="board-problem">{t.board.unavailable}</p>}
      {view.value && (
        <div class="board-tools">
          <Button
            iconOnly
            icon={sound ? "sound" : "muted"}
            label={sound ? t.board.mute : t.board.unmute}
            onClick={() => setPreferences({ sound: !sound })}
          />
          <Button
            iconOnly
            icon="frame"
            label={t.board.resetView}
            onClick={() => view.value?.resetCamera()}
          />
        </div>
      )}
    </>
  );
}
