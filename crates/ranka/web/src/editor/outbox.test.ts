import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ClientError } from "../api/errors";
import type { Edited, EditRequest, GameView, NodeView } from "../api/generated";
import { t } from "../strings";
import { gameAfter, moveNode, node } from "../testing/games";
import { openOutbox } from "./outbox";

function record(seq: number, nodes: NodeView[], last: Edited | null = null): GameView {
  const history = { edited: true, canUndo: true, canRedo: false };
  const record = { information: {}, ...history, last, presentation: null };
  return gameAfter([], { kind: "record", phase: "finished", seq, nodes, record });
}

const commented = (comment: string) => [node(null), moveNode(0, "black", "A1", { comment })];
const elsewhere = (seq: number, nodes: NodeView[]) =>
  record(seq, nodes, { seq, node: 0, token: "x" });
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** An outbox whose requests the test answers. */
function opened(first: GameView) {
  const sent: { request: EditRequest; answer(reply: Edited): void; fail(e: Error): void }[] = [];
  const edit = (_: string, request: EditRequest) =>
    new Promise<Edited>((answer, fail) => sent.push({ request, answer, fail }));
  const told: string[] = [];
  const outbox = openOutbox({ edit }, first, (text) => told.push(text));
  async function refuse(code: ClientError["code"]) {
    sent.at(-1)?.fail(new ClientError(code, code));
    await pass();
  }
  async function save(seq: number, id: number, nodes: NodeView[]) {
    const edited = { seq, node: id, token: sent.at(-1)?.request.token ?? null };
    outbox.see(record(seq, nodes, edited));
    sent.at(-1)?.answer(edited);
    await pass();
  }
  return { outbox, told, refuse, save, requests: () => sent.map(({ request }) => request) };
}

beforeEach(() => {
  vi.useFakeTimers();
  const items: Record<string, string> = {};
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => Reflect.set(items, key, value),
    removeItem: (key: string) => delete items[key],
  };
  vi.stubGlobal("localStorage", Object.setPrototypeOf(items, methods));
});
afterEach(() => void vi.useRealTimers());

test("moves show at once, and go in order under the ids that they are given", async () => {
  const { outbox, requests, save } = opened(record(1, [node(null)]));
  outbox.add({ type: "move", node: 0, at: "A1", colour: "black" }, true);
  const first = outbox.goal.value?.node ?? 0;
  outbox.add({ type: "move", node: first, at: "B2", colour: "white" }, true);
  const points = () => outbox.game.value.nodes.map(({ move }) => move?.point);
  expect([points(), requests().length]).toEqual([[undefined, 6, 4], 1]);
  await save(2, 7, [node(null), moveNode(0, "black", "A1", { id: 7 })]);
  expect([points(), outbox.resolve(first)]).toEqual([[undefined, 6, 4], 7]);
  expect(requests()[1]).toMatchObject({ node: 7, after: 2 });
});

test("a refused move takes those after it along, with one message", async () => {
  const { outbox, refuse, told, requests } = opened(record(1, [node(null)]));
  outbox.add({ type: "move", node: 0, at: "A1" }, true);
  outbox.add({ type: "move", node: outbox.goal.value?.node ?? 0, at: "B2" }, true);
  await refuse("illegal-move");
  expect([outbox.game.value.nodes.length, requests().length]).toEqual([1, 1]);
  expect(told).toEqual(["illegal-move"]);
});

test("a comment changed in two places keeps both texts", async () => {
  const { outbox, refuse, told, requests } = opened(record(1, commented("Old.")));
  outbox.type(1, "Old. Mine");
  await pass(600);
  outbox.type(1, "Old. Mine too.");
  await refuse("stale");
  outbox.see(elsewhere(2, commented("Old. Theirs.")));
  await pass();
  const text = "Old. Theirs.\n\nMine too.";
  expect(requests()[1]).toMatchObject({ text, after: 2 });
  expect([outbox.commentAt(1), told]).toEqual([text, [t.editor.merged]]);
});

test("a deletion is not made on a record that has changed, and a comment outlives its node", async () => {
  const { outbox, refuse, told, requests } = opened(record(1, commented("")));
  outbox.add({ type: "delete", node: 1 });
  outbox.see(elsewhere(2, commented("Keep this.")));
  await refuse("stale");
  outbox.type(1, "Keep this. And this.");
  outbox.see(elsewhere(3, [node(null)]));
  await pass(600);
  expect([requests().length, told]).toEqual([1, [t.editor.crossed, t.editor.nodeGone]]);
  expect(outbox.rescued.value).toEqual(["Keep this. And this."]);
});

test("what a closed page could not send is sent by the next, as the same request", async () => {
  const closed = opened(record(1, commented("")));
  closed.outbox.type(1, "Offline");
  await pass(600);
  await closed.refuse("unreachable");
  expect(closed.outbox.heldUp.value).toBe("unreachable");
  const next = opened(record(1, commented("")));
  expect(next.requests()).toEqual(closed.requests());
  await next.save(2, 1, commented("Offline"));
  expect([next.outbox.isSaved.value, Object.keys(localStorage)]).toEqual([true, []]);
});
