/** From what is known of a position to a wash and marks on the board. */

import type { Chain, Stone } from "../api/generated";
import type { Marker, MarkerShape, Point, ScreenState, Tone } from "../board/view";
import { TreeWalker } from "../game/tree";
import { chainAt, isInAtari, type Sight } from "./sight";

const FULL_CONTROL = 256;

export const mark = (points: readonly Point[], shape: MarkerShape, tone: Tone): Marker[] =>
  points.map((point) => ({ point, shape, tone }));

export const libertyMarks = (liberties: readonly Point[]) =>
  mark(liberties, "dot", liberties.length === 1 ? "warning" : "info");

export const atariMarks = (chains: readonly Chain[]) =>
  chains
    .filter(isInAtari)
    .flatMap(({ stones, liberties }) => [
      ...mark(stones, "triangle", "warning"),
      ...libertyMarks(liberties),
    ]);

export const lifeMarks = (chains: readonly Chain[], eyes: readonly Stone[]) => [
  ...chains.flatMap(({ alive, stones }) => (alive ? mark(stones, "dot", "good") : [])),
  ...eyes.flatMap(({ point }) => mark([point], "ring", "good")),
];

/** One mark a point: the last that names it. */
export const topmost = (markers: readonly Marker[]): Marker[] => [
  ...new Map(markers.map((marker) => [marker.point, marker])).values(),
];

/** Kept for each answer, so that a moving pointer leaves the views the same array. */
const tints = new WeakMap<readonly number[], number[]>();

function tintOf(influence: readonly number[]): number[] {
  const tint = tints.get(influence) ?? influence.map((value) => value / FULL_CONTROL);
  tints.set(influence, tint);
  return tint;
}

function markersOf({ on, overlays, preview, hint, illegal, point }: Sight): Marker[] {
  const { chains = [], eyes = [] } = overlays ?? {};
  const breathing = preview ?? chainAt(chains, point);
  const forbidden = illegal.filter(({ reason }) => reason !== "occupied").map((i) => i.point);
  return [
    ...(on.life ? lifeMarks(chains, eyes) : []),
    ...(on.atari ? atariMarks(chains) : []),
    ...(on.liberties && breathing ? libertyMarks(breathing.liberties) : []),
    ...(on.illegal ? mark(forbidden, "cross", "bad") : []),
    ...mark(preview?.captures ?? [], "cross", "bad"),
    ...(hint?.point == null ? [] : mark([hint.point], "square", "good")),
  ];
}

/** False while a screen shows its own move ahead of the game's view. */
function showsNode({ stones }: ScreenState, { game, node }: Sight): boolean {
  const expected = new TreeWalker(game.nodes, stones.length).stonesAt(node);
  return expected.every((stone, point) => stone === stones[point]);
}

export function drawOver(state: ScreenState, sight: Sight): ScreenState {
  const { on, overlays, preview, estimate, hint } = sight;
  const markers = markersOf(sight);
  const influence = on.control && ((on.preview && preview) || overlays)?.influence;
  const inAtari = (state.surface && overlays?.chains.filter(isInAtari)) ?? [];
  const isBare = markers.length + inAtari.length === 0 && !influence && !estimate;
  if (isBare || !showsNode(state, sight)) return state;
  const marked = new Set(markers.map(({ point }) => point));
  const territory = estimate?.territory.map((owner, point) => (marked.has(point) ? null : owner));
  return {
    ...state,
    ...(influence && { tint: tintOf(influence) }),
    ...(estimate && { territory, dead: estimate.dead }),
    alarms: inAtari.map(({ stones }) => stones),
    focus: hint?.point ?? state.focus,
    markers: topmost([...(state.markers ?? []), ...markers]),
  };
}
