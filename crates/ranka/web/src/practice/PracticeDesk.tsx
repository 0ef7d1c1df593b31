import type { DeskProps } from "../study/desk";

export function PracticeDesk(_: DeskProps) {
  return null;
}
