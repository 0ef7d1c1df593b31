import type { NodeView } from "../api/generated";

/** Whether a node puts down or takes off stones other than by a move. */
export const setsUp = ({ move, added, removed }: NodeView) =>
  move ? added.length > 1 : added.length + removed.length > 0;
