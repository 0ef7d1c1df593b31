/** Which variation is on the board: the one pointed at, or else the one that was chosen. */
import { useState } from "preact/hooks";
import type { Point } from "../board/view";

/** A candidate's point (null for a pass), or the move that was better than the last one. */
export type Shown = Point | null | "better";

/** It forgets both whenever `place` changes. */
export function useShowing(place: object) {
  const [state, setState] = useState<{ place?: object; pointed?: Shown; pinned?: Shown }>({});
  const { pointed, pinned } = state.place === place ? state : ({} as typeof state);
  const change = (part: typeof state) =>
    setState((old) => ({ ...(old.place === place && old), place, ...part }));
  const point = (pointed?: Shown) => change({ pointed });
  const pin = (pinned?: Shown) => change({ pinned, pointed: undefined });
  return {
    shown: pointed === undefined ? pinned : pointed,
    pinned,
    point,
    pin,
    /** For a button that shows `what` under the mouse or the focus, and keeps it once pressed. */
    button: (what: Shown) => ({
      "aria-pressed": pinned === what,
      onPointerEnter: (event: PointerEvent) => event.pointerType !== "touch" && point(what),
      onPointerLeave: () => point(),
      onFocus: (event: FocusEvent & { currentTarget: Element }) =>
        event.currentTarget.matches(":focus-visible") && point(what),
      onBlur: () => point(),
      onClick: () => pin(pinned === what ? undefined : what),
    }),
  };
}

export type Showing = ReturnType<typeof useShowing>;
