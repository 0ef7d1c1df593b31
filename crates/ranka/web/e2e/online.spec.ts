import { expect, test } from "./support/fixtures";
import { accept, alternate, challenge, chatOf, say } from "./support/meeting";
import type { Table } from "./support/table";
import { expectUsable } from "./support/usable";

const DESK = { viewport: { width: 800, height: 700 } };
const PHONE = { viewport: { width: 320, height: 568 } };
const MARKUP = "<img src=x><b>Shiro</b>";

const card = ({ page }: Table, name: string) => page.getByRole("region", { name, exact: true });

test.use(DESK);

test("friends play a timed game before a spectator, to a rematch", async ({
  table: black,
  stranger,
}) => {
  const { page } = black;
  await black.press("Play a friend");
  await page.getByLabel("Other", { exact: true }).check();
  await page.getByLabel("Lines across").fill("5");
  await page.getByLabel("Lines down").fill("3");
  await page.getByLabel("Your name").fill("Kuro");
  await page.getByLabel("Clock").selectOption("slow");
  await page.getByLabel("Black").check();
  await page.getByLabel("Komi").fill("0.5");
  await black.confirm("Get the link");
  await expect(page.getByText("This link works only on this computer.")).toBeVisible();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const [white, watcher] = [await stranger(PHONE), await stranger(DESK)];
  for (const { page } of [white, watcher]) {
    await page.goto(link);
    await expect(page.getByRole("heading", { name: "Kuro invites you" })).toBeVisible();
    await expect(page.getByRole("definition")).toContainText([
      "5×3",
      "White",
      "komi 0.5",
      "30 min",
    ]);
  }
  await accept(white, MARKUP);
  await expect(watcher.page.getByRole("alert")).toContainText("Someone else has taken the seat");
  await expect(page).toHaveTitle(/Your turn/);
  await expect(card(black, "White")).toContainText(MARKUP);
  await expect(card(black, "White").getByRole("img", { name: "here" })).toBeVisible();
  await expect(page.getByText("1 watching")).toBeVisible();
  await expect(page.getByText("No hints or aids")).toBeVisible();

  await alternate(black, white, "C1 D1 A1");
  await expect(page).not.toHaveTitle(/Your turn/);
  await expect(card(watcher, "White").getByRole("timer")).toContainText(/2\d:\d\d/);
  await black.press("Undo");
  await expect(white.button("Allow")).toBeInViewport({ ratio: 1 });
  await expectUsable(white.page);
  await white.press("Allow");
  await watcher.expectRows("..... ..... ..XO.");

  await say(watcher, "Try C2");
  await watcher.page.getByLabel("Your name").fill("Hai");
  await watcher.confirm("Send");
  await expect(chatOf(watcher)).toContainText("Try C2");
  await say(black, MARKUP);
  await white.press("Chat, 1 unread");
  await expect(chatOf(white).getByRole("listitem")).toHaveText([`Kuro ${MARKUP}`]);
  await white.press("Close the chat");
  for (const { page } of [black, white, watcher])
    await expect(page.locator("img, b")).toHaveCount(0);

  await alternate(black, white, "C2 D2 C3 D3");
  await black.press("Pass");
  await expect(white.status).toContainText("Kuro passed");
  await white.press("Pass");
  await black.press("Accept score");
  await expect(white.status).toContainText("Kuro has accepted");
  await expect(card(black, "Black")).toContainText("Accepted");
  const isDead = async () => (await white.shown()).dead?.includes(await white.pointOf("D2"));
  const proposed = await isDead();
  await white.click("D2");
  await expect(black.status).toContainText("both must accept again");
  await expect(card(black, "Black")).not.toContainText("Accepted");
  await expect.poll(isDead).toBe(!proposed);
  await white.press("Accept score");
  await expect(black.status).toContainText("has accepted");
  await black.press("Accept score");
  await expect(watcher.status).toContainText("won by");
  const { result } = await black.stored();
  await expect(watcher.status).toContainText(`won by ${result?.margin}`);
  await expect(chatOf(black)).toContainText("Try C2");

  await black.press("Rematch");
  await white.press("Play again");
  await expect(white.status).toContainText("Your turn");
  await expect(card(black, "White")).toContainText("Kuro");
  await watcher.page.getByRole("link", { name: "Go to the rematch" }).click();
  await watcher.expectRows("..... ..... .....");
  expect([white.page.url(), watcher.page.url()]).toEqual([page.url(), page.url()]);
});

test.describe("on a cube", () => {
  const small = { viewport: { width: 480, height: 320 } };
  test.use({ ...small, settings: { farSide: false, followMoves: false } });

  test("a game before a spectator is lost on time", async ({ table: black, stranger }) => {
    const clock = { type: "byo-yomi", main: 0, period: 1, periods: 3 } as const;
    const link = await challenge(black, "Kuro", { board: "cube:3", clock });
    const [white, watcher] = [await stranger(small), await stranger(small)];
    await white.page.goto(link);
    await accept(white, "Shiro");
    await watcher.page.goto(link);
    for (const table of [black, white, watcher]) await table.expectView("surface");
    await expect(card(watcher, "Black").getByRole("timer")).toHaveText("0:01 3 periods");

    // No clock runs until both have moved, so a slow machine changes nothing.
    await alternate(black, white, "4");
    await white.board.focus();
    await white.page.keyboard.type("12\n");
    await expect(white.status).toContainText("You won on time");
    for (const table of [black, watcher]) {
      await expect(table.status).toContainText("Shiro won on time");
      await expect(card(table, "Black").getByRole("timer")).toContainText("0:00");
      const { stones } = await table.shown();
      expect([stones[4], stones[12]]).toEqual(["black", "white"]);
    }
  });
});

test("the lobby, a private link and the host's tools", async ({
  table: host,
  server,
  stranger,
}) => {
  const [guest, phone] = [await stranger(DESK), await stranger(PHONE)];
  await guest.page.goto(server.origin);
  await challenge(guest, MARKUP, { board: "19", online: { listed: true, byRank: true } });
  await guest.page.getByRole("link", { name: "Games", exact: true }).click();
  await guest.page.getByRole("link", { name: "You", exact: true }).click();
  await guest.press("Show my private link");
  await phone.page.goto(server.origin);
  await phone.sitAt({ board: "3" });
  await phone.page.goto(await guest.page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(phone.page.getByRole("heading")).toHaveText(`Continue as ${MARKUP}?`);
  expect(phone.page.url()).toBe(`${server.origin}/me`);
  await expect(phone.page.getByText("1 game of its own")).toBeVisible();
  await phone.press("Continue");
  await expect(phone.page.getByRole("listitem")).toContainText("Waiting for an opponent");

  await host.page.getByRole("link", { name: "Lobby" }).click();
  await host.page.getByRole("link", { name: MARKUP }).click();
  await accept(host, "Kuro");
  // The challenger was on another screen.
  await expect(guest.page.getByRole("alert")).toContainText("Accepted");
  await expect(guest.page).toHaveTitle(/A game is waiting/);
  await guest.page.goto(host.page.url());
  await say(guest, "Something rude");
  await host.page.getByRole("button", { name: "Remove this message" }).click();
  await host.press("Remove the message");
  await host.confirm("Remove");
  await expect(chatOf(guest)).not.toContainText("rude");

  await host.press("Host’s tools");
  await host.press(`Remove ${MARKUP}`);
  await host.confirm("Remove");
  await expect(host.status).toContainText("You won by forfeit");
  await expect(guest.page.getByText("The host has removed you")).toBeVisible();
  await host.press("Host’s tools");
  await host.press("Remove the game");
  await host.confirm("Remove");
  await expect(guest.page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
});
