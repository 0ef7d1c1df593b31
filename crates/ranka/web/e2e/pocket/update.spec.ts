import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import type { Host } from "./host";
import { expect, expectReady, test } from "./support";

const hash = (file: string) => createHash("sha256").update(file).digest("base64");

/** The files that differ in a release whose page says that it is the second. */
function secondRelease({ files }: Host) {
  const old = `${files.get("index.html")}`;
  const page = old.replace("<html", '<html data-release="2"');
  const worker = `${files.get("sw.js")}`
    .replace(hash(old), hash(page))
    .replace('"version":"', "$&2");
  return { page: Buffer.from(page), worker: Buffer.from(worker) };
}

/** Looks for an update, and gives the state that its installing ends in. */
const lookForUpdate = (page: Page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((wake) => setTimeout(wake, 50));
    return worker?.state ?? "redundant";
  });

test("an update is taken whole, and only when no game is open", async ({
  pocket: table,
  host,
  context,
}) => {
  const { page, status } = table;
  const isSecond = () => page.evaluate(() => document.documentElement.dataset.release === "2");
  await expectReady(page);
  await table.sitAt({ board: "5" });
  await table.play("C3");

  const second = secondRelease(host);
  host.files.set("sw.js", second.worker);
  expect(await lookForUpdate(page)).toBe("redundant");
  host.files.set("index.html", second.page);
  expect(await lookForUpdate(page)).toBe("installed");

  await table.play("D4");
  await expect(table.button("Update to the new version")).toHaveCount(0);
  await page.reload();
  await expect(status).toContainText("played D4");
  expect(await isSecond()).toBe(false);

  const other = await context.newPage();
  await other.goto(page.url());
  await table.goHome();
  await table.press("Update to the new version");
  await expect(page.getByText("Close Ranka’s other windows first")).toBeVisible();
  await other.close();
  host.isReachable = false;
  await expect(async () => {
    if (!(await isSecond()))
      await table.button("Update to the new version").click({ timeout: 2000 });
    expect(await isSecond()).toBe(true);
  }).toPass();
  await page.getByRole("link", { name: "Carry on with your game" }).click();
  await expect(status).toContainText("played D4");
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});
