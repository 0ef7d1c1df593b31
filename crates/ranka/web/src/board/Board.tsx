import { computed } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import { useKeys } from "../shell/keys";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { isSurface, switchBoard, type ViewKind } from "./choice";
import { pressOnBoard, switchKey, typed } from "./keys";
import { type BoardElement, type Failure, useView } from "./mounting";
import { activeSource, type BoardSource, shownState } from "./stage";

export type { BoardElement };

/** By then the player has found out how to move the board, or does not want to. */
const STONES_WITH_TIP = 4;

const isNearlyEmpty = computed(
  () => (shownState.value?.stones.filter(Boolean).length ?? 0) < STONES_WITH_TIP,
);

function helpText(source: BoardSource | null, kind: ViewKind | undefined): string {
  const { keys } = t.board;
  const cursor = source?.stepping ? keys.stepping : isSurface.value ? keys.numbers : keys.names;
  const view = kind === "surface" ? keys.turning : keys.sliding;
  return [source?.pick && (source.help ?? cursor), isSurface.value && view]
    .filter(Boolean)
    .join(" ");
}

function Unshown({ why }: { why: Failure }) {
  return (
    <div class="unshown" role="alert">
      <h2>{t.board.cannotShow}</h2>
      <p>{t.board.failures[why]}</p>
      {/* A browser remembers a failed import, and may refuse a new context, until it reloads. */}
      <Button label={t.library.retry} onClick={() => location.reload()} />
    </div>
  );
}

/** Mounts a board view, and keeps it in step with the active screen. */
export function Board() {
  const container = useRef<BoardElement>(null);
  const { mounted, failure } = useView(container);
  const helpId = useId();

  useKeys((event) => {
    const board = container.current;
    const steering = mounted.value?.steering;
    if (steering && pressOnBoard(event, steering, event.target === board)) board?.focus();
    else if (event.key !== switchKey(isSurface.value)) return false;
    else if (!event.repeat) switchBoard();
    return true;
  });

  const source = activeSource.value;
  const kind = mounted.value?.kind;
  const live = source?.pick !== undefined || isSurface.value;
  return (
    <>
      {/* As an application, it is given the keys that a screen reader would otherwise keep. */}
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label */}
      <div
        ref={container}
        class="board"
        data-view={kind}
        role={live ? "application" : "img"}
        tabIndex={live ? 0 : undefined}
        // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
        onTouchMove={(event) => event.preventDefault()}
        aria-label={t.board.label}
        aria-describedby={live ? helpId : undefined}
      />
      <p id={helpId} hidden>
        {helpText(source, kind)}
      </p>
      {failure.value && <Unshown why={failure.value} />}
      {kind && isSurface.value && isNearlyEmpty.value && !typed.value && (
        <p class="board-tip">{kind === "surface" ? t.board.turnTip : t.board.slideTip}</p>
      )}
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
