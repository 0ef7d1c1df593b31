import type { Page } from "@playwright/test";
import type { SocketMessage } from "../src/api/generated";
import { expect, test } from "./support/fixtures";
import { accept, alternate, challenge, chatOf, say } from "./support/meeting";

function seqOf(message: SocketMessage): number | null {
  if (message.type === "game") return message.game.seq;
  if (message.type === "moved") return message.moved.seq;
  return message.type === "said" ? message.seq : null;
}

/** Cuts the page's socket at the first news of every event, and gives their numbers. */
async function cutAtEveryEvent(page: Page, when: "before" | "after"): Promise<Set<number>> {
  const cutAt = new Set<number>();
  await page.routeWebSocket(/\/socket/, (socket) => {
    const server = socket.connectToServer();
    let isCut = false;
    server.onMessage((text) => {
      if (isCut) return;
      const seq = seqOf(JSON.parse(`${text}`));
      isCut = seq !== null && !cutAt.has(seq);
      if (!isCut || when === "after") socket.send(text);
      if (!isCut || seq === null) return;
      cutAt.add(seq);
      void socket.close();
      void server.close();
    });
  });
  return cutAt;
}

/** Loses each move's first sending: in turn its answer, and the request itself. */
async function loseMoves(page: Page): Promise<Set<string | null>> {
  const lost = new Set<string | null>();
  await page.route(/\/moves$/, async (route) => {
    const body = route.request().postData();
    if (lost.has(body)) return route.continue();
    if (lost.add(body).size % 2 === 1) await route.fetch();
    await route.abort();
  });
  return lost;
}

test.use({ viewport: { width: 800, height: 700 } });

test("with the socket cut at every event, both pages end on the same position", async ({
  table: black,
  stranger,
}) => {
  const white = await stranger({ viewport: { width: 800, height: 700 } });
  const cuts = [
    await cutAtEveryEvent(black.page, "after"),
    await cutAtEveryEvent(white.page, "before"),
  ];
  const losses = [await loseMoves(black.page), await loseMoves(white.page)];
  await white.page.goto(
    await challenge(black, "Kuro", { board: "4", clock: { type: "absolute", main: 3600 } }),
  );
  await accept(white, "Shiro");
  await expect(black.status).toContainText("Your turn");

  await alternate(black, white, "B1 A1 A2 D4");
  await say(white, "Oh");
  for (const table of [black, white]) await expect(chatOf(table)).toContainText("Oh");
  await white.press("Undo");
  await expect(white.button("Never mind")).toBeVisible();
  await black.press("Allow");
  await expect(white.status).toContainText("Your turn");
  await expect(black.status).toContainText("Shiro to play");
  await alternate(white, black, "C3 B3 C2");
  await white.press("Resign");
  await white.confirm("Resign");

  for (const table of [black, white]) {
    await expect(table.status).toContainText("won by resignation");
    await table.expectRows(".... .XO. X.O. .X..");
    await expect(chatOf(table).getByRole("listitem")).toHaveCount(1);
  }
  const { seq, moves } = await black.stored();
  expect(moves).toEqual(["B1", "A1", "A2", "C3", "B3", "C2"]);
  expect(cuts.map(({ size }) => size)).toEqual([seq, seq]);
  expect(losses.map(({ size }) => size)).toEqual([3, 4]);
});
