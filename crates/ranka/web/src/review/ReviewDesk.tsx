import type { DeskProps } from "../study/desk";

export function ReviewDesk(_: DeskProps) {
  return null;
}
