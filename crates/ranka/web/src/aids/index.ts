/**
 * Help in seeing a position: overlays on the board, words beside it, and a switch for each.
 *
 * ```tsx
 * // With the screen's board source. `point` is under the pointer, the finger's last tap (on a
 * // stone too) or the keyboard's cursor. There is nothing to close.
 * const aids = openAids(() => ({ game: game.value, node: node.value, point: aim.value }));
 * const state = computed(() => aids.over(plainState.value));
 *
 * <AidsPanel aids={aids} />  // in the panel's body; it also explains Capture Go
 * <AidSwitches />            // in the settings
 * ```
 *
 * To play a game again on its terms, pass on its `goal` and `placement`.
 */

export { AidSwitches } from "./AidSwitches";
export { AidsPanel } from "./AidsPanel";
export { type Aids, openAids, type Subject } from "./open";
