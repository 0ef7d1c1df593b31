import type { DeskProps } from "../study/desk";

export function EditDesk(_: DeskProps) {
  return null;
}
