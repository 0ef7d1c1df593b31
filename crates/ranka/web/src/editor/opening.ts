import type { MadeRecord } from "../api/generated";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { changeTab, openTab } from "../tabs/tabs";

/** Opens a record that was just made, with the editor out. */
export function openForEditing({ id, node }: MadeRecord): void {
  openTab(id, t.common.loading);
  changeTab(id, { node, desk: "edit" });
  navigate(gamePath(id));
}
