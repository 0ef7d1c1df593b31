/** In a game against the engine: judges each of the player's moves, and offers a large mistake back. */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { client } from "../api";
import type { GameView, Judgement } from "../api/generated";
import type { Reviewing } from "../api/reviewing";
import type { BoardSource } from "../board/stage";
import type { ScreenState } from "../board/view";
import { other, ownColour } from "../game/seats";
import { nodeAt, TreeWalker } from "../game/tree";
import { settings } from "../settings/settings";
import { withVariation } from "./drawing";
import { firstPoint } from "./figures";

/** After an offer that was not taken, so many of the player's moves go unremarked. */
const QUIET_MOVES = 2;

export function canBeTaught(game: GameView): boolean {
  const own = ownColour(game);
  const hasEngine = own !== null && game.players[other(own)].level !== null;
  return hasEngine && game.goal === "territory" && game.phase !== "finished" && !game.you.aidsOff;
}

/** The node of the player's last move, once the engine has answered it and so is kept waiting by nothing. */
function answeredMove(game: GameView): number | null {
  const own = ownColour(game);
  if (game.phase !== "playing" || game.toMove !== own || !game.you.canUndo) return null;
  const { parent } = nodeAt(game.nodes, game.current);
  return parent !== null && nodeAt(game.nodes, parent).move?.colour === own ? parent : null;
}

export type Explanation = "why" | "better";

export function openTeaching(
  view: ReadonlySignal<GameView>,
  isOn: () => boolean = () => settings.value.teaching,
  api: Pick<Reviewing, "judgement"> = client,
) {
  const found = signal<Judgement | null>(null);
  const chosen = signal<Explanation | null>(null);
  const seq = computed(() => view.value.seq);
  const isWanted = computed(() => isOn() && canBeTaught(view.value));
  const offer = computed(() =>
    isWanted.value && found.value?.seq === seq.value ? found.value : null,
  );
  const explanation = computed(() => offer.value && chosen.value);
  let last: Judgement | undefined;

  function consider(judgement: Judgement) {
    if (!judgement.worthTakingBack) return;
    // An urgent point that was left once is left again at every move, and needs saying only once.
    const isSaid = last && firstPoint(last.better) === firstPoint(judgement.better);
    if (last && judgement.node > last.node && isSaid) return;
    last = judgement;
    chosen.value = null;
    found.value = judgement;
  }

  /** Follows the game until the function that it returns is called. */
  function watch() {
    let moves = view.peek().moves.length;
    return effect(() => {
      void seq.value;
      const game = view.peek();
      const hasGrown = game.moves.length > moves;
      moves = game.moves.length;
      const node = isWanted.value && hasGrown ? answeredMove(game) : null;
      if (node === null) return;
      if (last && node > last.node && node <= last.node + 2 * QUIET_MOVES) return;
      const abort = new AbortController();
      // Play goes on without a teacher who cannot be reached.
      api.judgement({ id: game.id, node, signal: abort.signal }).then(
        (judgement) => abort.signal.aborted || consider(judgement),
        () => {},
      );
      return () => abort.abort();
    });
  }

  function over(state: ScreenState): ScreenState {
    const judgement = offer.value;
    if (!judgement) return state;
    const { nodes } = view.value;
    const { played, answer, better, ceded, node } = judgement;
    if (!explanation.value) {
      if (played.point === null) return state;
      const mark = { point: played.point, shape: "cross", tone: "bad" } as const;
      return { ...state, markers: [...(state.markers ?? []), mark] };
    }
    const before = nodeAt(nodes, node).parent ?? 0;
    const stones = new TreeWalker(nodes, state.stones.length).stonesAt(before);
    if (explanation.value === "better") {
      return { ...withVariation(state, better, stones), focus: firstPoint(better) };
    }
    const numbered = new Set(answer.stones.map(({ point }) => point));
    const markers = ceded
      .filter((point) => !numbered.has(point))
      .map((point) => ({ point, shape: stones[point] ? "triangle" : "dot", tone: "bad" }) as const);
    return { ...withVariation(state, answer, stones), markers, focus: answer.moves[1]?.point };
  }

  return {
    offer,
    explanation,
    watch,
    explain(what: Explanation | null) {
      chosen.value = what;
    },
    decline() {
      found.value = null;
    },
    /** While an explanation covers the game, a click only puts it away. */
    around: (plain: BoardSource): BoardSource => ({
      ...plain,
      state: computed(() => over(plain.state.value)),
      pick(point, pointer) {
        if (explanation.peek()) chosen.value = null;
        else plain.pick?.(point, pointer);
      },
    }),
  };
}

export type Teaching = ReturnType<typeof openTeaching>;
