import { client } from "../api";
import type { PresentingRequest } from "../api/generated";
import { notifyError } from "../shell/notices";
import { gamePath } from "../shell/routes";

export const present = (id: string, request: PresentingRequest) =>
  void client.present(id, request).catch(notifyError);

export async function invite(id: string): Promise<void> {
  (await import("../links/links")).share(gamePath(id), "review");
}

export async function startPresenting(id: string): Promise<void> {
  await client.present(id, { type: "start" });
  await invite(id);
}
