/** Which view is in the board's element, and how one gives way to the next. */
import { computed, effect, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { mountFlatBoard, mountPlainBoard } from "../flat";
import { t } from "../strings";
import { cursor, pointerEvents } from "./aim";
import { canLieFlat, fallBackToFlat, flatView, type ViewKind, wantedView } from "./choice";
import { focus } from "./focus";
import { viewOptions } from "./options";
import { activeSource, shownState } from "./stage";
import { flatSteering, gridSteering, type Steering, surfaceSteering } from "./steering";
import type { BoardView, ScreenState, ViewEvents, ViewOptions } from "./view";

/** The board's element carries its view and what it was given, so that tests can ask. */
export type BoardElement = HTMLDivElement & {
  view?: BoardView<ScreenState>;
  state?: ScreenState;
  options?: ViewOptions;
};

interface Mounted {
  readonly kind: ViewKind;
  readonly view: BoardView<ScreenState>;
  readonly steering: Steering;
  unmount(): void;
}

type Mount = (
  ...given: [HTMLElement, ViewEvents, ViewOptions]
) => Pick<Mounted, "view" | "steering">;

/** Why a board that cannot lie flat is not on show. */
export type Failure = keyof typeof t.board.failures;

/** On a slow connection the flat board stands in, once the 3D one has taken this long to arrive. */
const PATIENCE_MS = 1200;

function steered<View extends BoardView<ScreenState>>(
  mount: (...given: Parameters<Mount>) => View,
  steer: (view: View) => Steering,
): Mount {
  return (...given) => {
    const view = mount(...given);
    return { view, steering: steer(view) };
  };
}

const FLAT = {
  flat: steered(mountFlatBoard, flatSteering),
  plain: steered(mountPlainBoard, flatSteering),
};

const FETCHED = {
  "3d": async () => steered((await import("../board3d")).mountBoard3d, () => gridSteering),
  surface: async () => steered((await import("../surface3d")).mountSurface, surfaceSteering),
};

/** A view is only ever given a state that passes this. */
function canDraw(kind: ViewKind, { grid, surface }: ScreenState): boolean {
  if (kind === "surface") return !!surface;
  return kind === "3d" ? !surface : !!grid;
}

/** Until a screen has put something on the board, there is no telling which view it needs. */
const neededView = computed(() => shownState.value && wantedView.value);

/** Hands a view every change as it happens. The returned function stops that, and disposes of it. */
function feed(kind: ViewKind, view: BoardView<ScreenState>, element: BoardElement): () => void {
  element.view = view;
  const stopOptions = effect(() => {
    // Between two screens the light stays as it was, like the stones.
    const held = activeSource.value ? undefined : element.options?.sunTime;
    element.options = { ...viewOptions.value, sunTime: held ?? viewOptions.value.sunTime };
    view.setOptions(element.options);
  });
  const stopState = effect(() => {
    const shown = shownState.value;
    if (!shown || !canDraw(kind, shown)) return;
    element.state = { ...shown, cursor: cursor.value ?? shown.cursor, focus: focus.value };
    view.setState(element.state);
  });
  return () => {
    stopOptions();
    stopState();
    view.dispose();
    if (element.view === view) element.view = undefined;
  };
}

/**
 * Keeps the wanted view mounted in `container`. Each stays until the next can take its place,
 * unless it would be showing another board meanwhile.
 */
export function useView(container: { current: BoardElement | null }) {
  const mounted = useSignal<Mounted | null>(null);
  const failure = useSignal<Failure | null>(null);
  const [wanted, hasFlat] = [neededView.value, canLieFlat.value];

  useLayoutEffect(() => {
    const [element, state] = [container.current, shownState.peek()];
    if (!element || !state || !wanted) return;
    function replace(next: Mounted | null) {
      mounted.peek()?.unmount();
      mounted.value = next;
    }
    function fail(why: Failure) {
      if (canLieFlat.peek()) return fallBackToFlat(why === "lost" ? t.board.lost3d : t.board.no3d);
      replace(null);
      failure.value = why;
    }
    const show = (kind: ViewKind, mount: Mount) => {
      if (mounted.peek()?.kind === kind) return;
      const events = { ...pointerEvents, lost: () => fail("lost") };
      const { view, steering } = mount(element, events, viewOptions.peek());
      replace({ kind, view, steering, unmount: feed(kind, view, element) });
    };

    failure.value = null;
    if (!canDraw(mounted.peek()?.kind ?? wanted, state)) replace(null);
    if (wanted === "flat" || wanted === "plain") return show(wanted, FLAT[wanted]);

    let current = true;
    const standIn = setTimeout(() => {
      if (hasFlat && mounted.peek()?.kind !== wanted) show(flatView.peek(), FLAT[flatView.peek()]);
    }, PATIENCE_MS);
    const failWith = (why: Failure) => (error: unknown) => {
      console.warn(error);
      if (current) fail(why);
    };
    FETCHED[wanted]()
      .finally(() => clearTimeout(standIn))
      .then((mount) => current && show(wanted, mount), failWith("unfetched"))
      .catch(failWith("noWebGl"));
    return () => {
      current = false;
      clearTimeout(standIn);
    };
  }, [wanted, hasFlat, container, mounted, failure]);

  useEffect(() => () => mounted.peek()?.unmount(), [mounted]);
  return { mounted, failure };
}
