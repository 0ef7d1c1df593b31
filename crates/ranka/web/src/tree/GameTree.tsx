import type { DeskProps } from "../study/desk";

export function GameTree(_: DeskProps) {
  return null;
}
