import type { DeskProps } from "../study/desk";

export function DiagramDialog(_: DeskProps & { onClose(): void }) {
  return null;
}
