import { effect, useSignal } from "@preact/signals";
import { useEffect, useId, useRef } from "preact/hooks";
import { mountFlatBoard, mountPlainBoard } from "../flat";
import { useKeys } from "../shell/keys";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { cursor, pointerEvents } from "./aim";
import { fallBackToFlat, flatView, switchBoard, type ViewKind, wantedView } from "./choice";
import { pressOnBoard, typed } from "./keys";
import { viewOptions } from "./options";
import { activeSource, shownState } from "./stage";
import type { BoardState, BoardView, MountBoardView, ViewOptions } from "./view";

/** The board's element carries its view and what it was given, so that tests can ask. */
export type BoardElement = HTMLDivElement & {
  view?: BoardView;
  state?: BoardState;
  options?: ViewOptions;
};

/** On a slow connection the flat board stands in, once the 3D one has taken this long to arrive. */
const PATIENCE_MS = 1200;

/** A point's name starts with a letter, so a digit is free on every size of board. */
const SWITCH_KEY = "3";

/** Hands a view every change as it happens. The returned function stops that, and disposes of it. */
function feed(view: BoardView, element: BoardElement): () => void {
  element.view = view;
  const stopOptions = effect(() => {
    // Between two screens the light stays as it was, like the stones.
    const held = activeSource.value ? undefined : element.options?.sunTime;
    element.options = { ...viewOptions.value, sunTime: held ?? viewOptions.value.sunTime };
    view.setOptions(element.options);
  });
  const stopState = effect(() => {
    const shown = shownState.value;
    if (!shown) return;
    element.state = { ...shown, cursor: cursor.value ?? shown.cursor };
    view.setState(element.state);
  });
  return () => {
    stopOptions();
    stopState();
    view.dispose();
  };
}

/** Keeps the wanted view mounted in `container`. Each stays until the next can take its place. */
function useView(container: { current: BoardElement | null }) {
  const mounted = useSignal<{ view: BoardView; kind: ViewKind; unmount(): void } | null>(null);
  const wanted = wantedView.value;

  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const events = { ...pointerEvents, lost: () => fallBackToFlat(t.board.lost3d) };
    const show = (kind: ViewKind, mount: MountBoardView) => {
      if (mounted.peek()?.kind === kind) return;
      const view = mount(element, events, viewOptions.peek());
      mounted.peek()?.unmount();
      mounted.value = { view, kind, unmount: feed(view, element) };
    };
    const showFlat = () =>
      show(flatView.peek(), flatView.peek() === "plain" ? mountPlainBoard : mountFlatBoard);
    if (wanted !== "3d") return showFlat();

    let current = true;
    const standIn = setTimeout(showFlat, PATIENCE_MS);
    import("../board3d")
      .finally(() => clearTimeout(standIn))
      .then(({ mountBoard3d }) => current && show("3d", mountBoard3d))
      .catch((error) => {
        console.warn(error);
        if (current) fallBackToFlat(t.board.no3d);
      });
    return () => {
      current = false;
      clearTimeout(standIn);
    };
  }, [wanted, container, mounted]);

  useEffect(() => () => mounted.peek()?.unmount(), [mounted]);
  return mounted;
}

/** Mounts a board view, and keeps it in step with the active screen. */
export function Board() {
  const container = useRef<BoardElement>(null);
  const mounted = useView(container);
  const helpId = useId();

  useKeys((event) => {
    const board = container.current;
    if (pressOnBoard(event, event.target === board)) board?.focus();
    else if (event.key !== SWITCH_KEY) return false;
    else if (!event.repeat) switchBoard();
    return true;
  });

  const source = activeSource.value;
  const live = source?.pick !== undefined;
  return (
    <>
      {/* As an application, it is given the keys that a screen reader would otherwise keep. */}
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label */}
      <div
        ref={container}
        class="board"
        data-view={mounted.value?.kind}
        role={live ? "application" : "img"}
        tabIndex={live ? 0 : undefined}
        // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
        onTouchMove={(event) => event.preventDefault()}
        aria-label={t.board.label}
        aria-describedby={live ? helpId : undefined}
      />
      <p id={helpId} hidden>
        {source?.stepping ? t.board.steppingKeys : t.board.keys}
      </p>
      {typed.value && (
        <p class="toast typed">
          <kbd>{typed.value}</kbd> <span class="muted small">{t.board.typedHint}</span>
        </p>
      )}
      <Button
        iconOnly
        class="reset-view"
        icon="frame"
        label={t.board.resetView}
        onClick={() => mounted.value?.view.resetCamera()}
      />
    </>
  );
}
