import { computed, signal } from "@preact/signals";
import { client } from "../api";
import type { Insight } from "../api/client";
import type { GameView } from "../api/generated";
import type { Point, ScreenState } from "../board/view";
import { keepAsking, type Question } from "./asking";
import { drawOver } from "./drawing";
import type { Sight } from "./sight";
import { ALL_OFF, switches } from "./switches";

/** A pointer that is passing over, or a record being skimmed, asks for nothing. */
const HOVER_REST_MS = 80;
const ENGINE_REST_MS = 200;

/** What is being looked at. */
export interface Subject {
  readonly game: GameView;
  /** An index in `game.nodes`. */
  readonly node: number;
  /** The point that is hovered, tapped or under the cursor. */
  readonly point: Point | null;
}

/** The aids for whatever `look` gives. It may read signals, and is followed when they change. */
export function openAids(look: () => Subject, insight: Insight = client) {
  const subject = computed(look);
  const game = computed(() => subject.value.game);
  const node = computed(() => subject.value.node);
  const areOff = computed(() => game.value.you.aidsOff);
  const on = computed(() => (areOff.value ? ALL_OFF : switches.value));
  const here = computed(
    (): Question => ({ id: game.value.id, seq: game.value.seq, node: node.value }),
  );
  const isLatest = computed(() => game.value.kind === "game" && node.value === game.value.current);
  /** The count speaks for itself, and marks of ours would only hide it. */
  const isCounted = computed(() => node.value === game.value.current && game.value.count !== null);
  /** Whether a next move is the viewer's to think about. */
  const isOpen = computed(() => {
    const { phase, thinking } = game.value;
    return !isLatest.value || (phase === "playing" && !thinking);
  });
  const canEstimate = computed(() => game.value.goal === "territory" && !isCounted.value);
  /** A chain in atari that is out of sight is pointed at, whatever the switches say. */
  const hasFarSide = computed(() => !!game.value.board.surface && !areOff.value);
  const hintWanted = signal<Question | null>(null);

  const overlays = keepAsking(
    () => {
      const { control, liberties, atari, life } = on.value;
      const wanted = control || liberties || atari || life || hasFarSide.value;
      return wanted && !isCounted.value ? here.value : null;
    },
    (place) => insight.overlays(place),
    0,
  );
  const preview = keepAsking(
    () => {
      const { control, preview, liberties, atari } = on.value;
      const { point } = subject.value;
      const wanted = ((control && preview) || liberties || atari) && isOpen.value;
      const chains = overlays.value?.answer?.chains;
      if (!wanted || point === null || !chains) return null;
      if (chains.some(({ stones }) => stones.includes(point))) return null;
      const at = game.value.board.pointNames[point];
      return at ? { ...here.value, at } : null;
    },
    (place, at) => insight.preview(place, at),
    HOVER_REST_MS,
  );
  const estimate = keepAsking(
    () => (on.value.estimate && canEstimate.value ? here.value : null),
    (place) => insight.estimate(place),
    ENGINE_REST_MS,
  );
  const hint = keepAsking(
    () => (on.value.hint && hintWanted.value === here.value ? here.value : null),
    (place) => insight.hint(place),
    0,
  );

  const sight = computed(
    (): Sight => ({
      ...subject.value,
      on: on.value,
      overlays: overlays.value?.answer,
      preview: preview.value?.answer,
      estimate: estimate.value?.answer,
      hint: hint.value?.answer,
      illegal: isLatest.value && isOpen.value ? game.value.illegal : [],
    }),
  );

  return {
    sight,
    canEstimate,
    isCounted,
    canHint: isOpen,
    awaitsHint: computed(() => hint.value !== null && !hint.value.answer),
    problem: computed(
      () =>
        [hint, estimate, overlays, preview].find((asked) => asked.value?.problem)?.value?.problem,
    ),
    askForHint() {
      hintWanted.value = here.value;
    },
    /** The state with the overlays added. Call it within a `computed`. */
    over: (state: ScreenState): ScreenState => drawOver(state, sight.value),
  };
}

export type Aids = ReturnType<typeof openAids>;
