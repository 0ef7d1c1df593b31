import { client } from "../api";
import type { PresentingRequest } from "../api/generated";
import { IS_POCKET } from "../shell/edition";
import { notifyError } from "../shell/notices";
import { gamePath } from "../shell/routes";

export const present = (id: string, request: PresentingRequest) =>
  void client.present(id, request).catch(notifyError);

export async function invite(id: string): Promise<void> {
  (await import("../links/links")).share(gamePath(id), "review");
}

export async function startPresenting(id: string): Promise<void> {
  // The offline app goes straight to saying why it has no link.
  if (!IS_POCKET) await client.present(id, { type: "start" });
  await invite(id);
}
