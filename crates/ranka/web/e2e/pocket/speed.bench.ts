/** The network in the browser, beside the same code outside it. `docs/offline.md` has the command. */
import { BINARY } from "../support/server";
import { expectReady, measure, test } from "./support";

const ROUNDS = 3;

test("positions a second on one core", async ({ pocket: table }) => {
  const program = BINARY.replace(/debug.ranka(\.exe)?$/, "release/examples/measure$1");
  await expectReady(table.page);
  for (const board of ["9", "19"]) {
    // The browser optimises code only once it has run for a while.
    for (let round = 1; round < ROUNDS; round++)
      await table.ask("GET", `/pocket/measurements/${board}`);
    const { native, browser, gap } = await measure(table, program, board);
    console.log(
      `${board}x${board}: ${browser.msAPosition.toFixed(2)} ms, largest difference ${gap.toFixed(6)}`,
    );
    for (const { kernels, msAPosition } of native) {
      const share = ((100 * msAPosition) / browser.msAPosition).toFixed(0);
      console.log(`  ${kernels}: ${msAPosition.toFixed(2)} ms, of which the browser has ${share}%`);
    }
  }
});
