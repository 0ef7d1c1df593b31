/** The network in the browser, beside the same code outside it. `docs/offline.md` has the command. */
import { BINARY } from "../support/server";
import { expectReady, measure, test } from "./support";

/** Each side's best round counts: a browser optimises late, and a shared machine's speed drifts. */
const ROUNDS = 8;

test("positions a second on one core", async ({ pocket: table }) => {
  const program = BINARY.replace(/debug.ranka(\.exe)?$/, "release/examples/measure$1");
  await expectReady(table.page);
  for (const board of ["9", "19"]) {
    const best = new Map<string, number>();
    const note = (name: string, ms: number) => best.set(name, Math.min(ms, best.get(name) ?? ms));
    let largestGap = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const { native, browser, gap } = await measure(table, program, board);
      note("Chromium", browser.msAPosition);
      for (const { kernels, msAPosition } of native) note(kernels, msAPosition);
      largestGap = Math.max(largestGap, gap);
    }
    console.log(`${board}x${board}: largest difference ${largestGap.toFixed(6)}`);
    for (const [name, ms] of best) {
      const share = ((100 * ms) / (best.get("Chromium") ?? NaN)).toFixed(0);
      console.log(`  ${name}: ${ms.toFixed(2)} ms, of which the browser has ${share}%`);
    }
  }
});
