/** A record's edits on their way to the server: shown at once, and sent one by one in order. */
import { batch, computed, signal } from "@preact/signals";
import type { Client } from "../api/client";
import { ClientError, describeError } from "../api/errors";
import type { Edit, Edited, GameView } from "../api/generated";
import { PASSING } from "../game/session";
import { indexOfId, nodeAt } from "../game/tree";
import { t } from "../strings";
import { merged } from "./merge";
import { overlaid } from "./overlay";
import { adoptUnsent, type Entry, keepUnsent, newToken } from "./unsent";

/** A comment is sent when typing has paused for the first of these, or gone on for the second. */
const TYPING_PAUSE_MS = 600;
const LONGEST_TYPING_MS = 4000;
const RESEND_MS = 1000;

/** These only add to a record, so they mean the same after someone else's edit. */
const HARMLESS: readonly Edit["type"][] = ["move", "setup", "marks", "comment", "paste"];
/** Only the server knows where these end. */
const LEADING: readonly Edit["type"][] = ["paste", "undo", "redo"];

const lastSeq = (game: GameView) => game.record?.last?.seq ?? 0;

function commentOn(entry: Entry | undefined, node: number) {
  return entry?.edit.type === "comment" && entry.edit.node === node ? entry.edit : undefined;
}

export function openOutbox(
  client: Pick<Client, "edit">,
  first: GameView,
  tell: (text: string) => void,
) {
  const { id } = first;
  let saved = first;
  let entries: Entry[] = [];
  /** Counts the changes to `entries`. */
  const version = signal(0);
  const shown = signal(first);
  const rescued = signal<readonly string[]>([]);
  const heldUp = signal<string | null>(null);
  const goal = signal<{ node: number } | null>(null);
  /** The ids that provisional nodes were given, or of their parents if they were refused. */
  const aliases = new Map<number, number>();
  let laid: { over: GameView; entries: Entry[] } = { over: first, entries: [] };
  let isSending = false;
  /** Nothing is sent until a view is this new. */
  let awaited = 0;
  let typing: { since: number; timer: ReturnType<typeof setTimeout> } | undefined;

  function publish() {
    // Comments are left out, so that typing draws no tree.
    const visible = entries.filter(({ edit }) => edit.type !== "comment");
    const isAsLaid = (entry: Entry, index: number) => entry === laid.entries[index];
    batch(() => {
      if (
        laid.over !== saved ||
        laid.entries.length !== visible.length ||
        !visible.every(isAsLaid)
      ) {
        shown.value = overlaid(saved, visible);
        laid = { over: saved, entries: visible };
      }
      if (entries.length === 0) heldUp.value = null;
      version.value = version.peek() + 1;
    });
    keepUnsent(id, { entries, rescued: [...rescued.peek()], last: lastSeq(saved) });
  }

  function settle(entry: Entry, { node }: Edited) {
    entries = entries.filter((other) => other !== entry);
    if (node === null) return;
    if (LEADING.includes(entry.edit.type) && entries.length === 0) goal.value = { node };
    if (entry.made === undefined) return;
    aliases.set(entry.made, node);
    for (const { edit } of entries)
      if ("node" in edit && edit.node === entry.made) edit.node = node;
  }

  function drop(entry: Entry, why: string) {
    entries = entries.filter((other) => other !== entry);
    const { edit } = entry;
    if (edit.type === "comment" && edit.text.trim()) rescued.value = [...rescued.peek(), edit.text];
    if (entry.made !== undefined && "node" in edit) aliases.set(entry.made, edit.node);
    tell(why);
  }

  /** Fits the first entry to the record as it now is, and says whether it can be sent. */
  function refit(entry: Entry): boolean {
    const { edit } = entry;
    if (edit.type === "comment") {
      const undo = entries.findIndex((other) => LEADING.includes(other.edit.type));
      const later = entries
        .slice(0, undo < 0 ? undefined : undo)
        .filter((other) => other !== entry && commentOn(other, edit.node));
      edit.text = commentOn(later.at(-1), edit.node)?.text ?? edit.text;
      entries = entries.filter((other) => !later.includes(other));
    }
    const index = "node" in edit ? indexOfId(saved.nodes, edit.node) : 0;
    if (index === undefined || (entry.crossed && !HARMLESS.includes(edit.type))) {
      // What followed a refused move needs no word of its own.
      if ("node" in edit && edit.node < 0 && edit.type !== "comment") entries.shift();
      else drop(entry, index === undefined ? t.editor.nodeGone : t.editor.crossed);
      return false;
    }
    if (edit.type === "comment") {
      const theirs = nodeAt(saved.nodes, index).comment;
      const text = merged(entry.was ?? "", theirs, edit.text);
      if (text !== edit.text) tell(t.editor.merged);
      [edit.text, entry.was] = [text, theirs];
    }
    return true;
  }

  async function send(entry: Entry, after: number) {
    try {
      entry.reply = await client.edit(id, { ...entry.edit, after, token: entry.token });
      heldUp.value = null;
    } catch (error) {
      if (!entries.includes(entry)) return;
      const code = error instanceof ClientError ? error.code : "internal";
      if (PASSING.includes(code) || code === "too-many") {
        heldUp.value = describeError(error);
        await new Promise((resume) => setTimeout(resume, RESEND_MS));
      } else if (code === "stale") {
        [entry.after, entry.crossed] = [undefined, true];
        awaited = Math.min(after, saved.seq) + Number(after <= saved.seq);
      } else drop(entry, describeError(error));
    }
  }

  function advance() {
    batch(() => {
      for (let [entry] = entries; entry; [entry] = entries) {
        const last = saved.record?.last;
        const outcome = last?.token === entry.token ? last : entry.reply;
        if (outcome && outcome.seq <= saved.seq) {
          settle(entry, outcome);
          continue;
        }
        const isTyped = typing && entries.length === 1 && entry.after === undefined;
        if (outcome || isSending || saved.seq < awaited || isTyped) break;
        if (entry.after === undefined && !refit(entry)) continue;
        entry.after ??= saved.seq;
        isSending = true;
        void send(entry, entry.after).then(() => {
          isSending = false;
          advance();
        });
      }
      publish();
    });
  }

  function flush() {
    clearTimeout(typing?.timer);
    typing = undefined;
    advance();
  }

  function savedComment(node: number): string {
    const index = indexOfId(saved.nodes, node);
    return index === undefined ? "" : nodeAt(saved.nodes, index).comment;
  }

  /** A node's comment with what is being typed. It is followed like a signal. */
  function commentAt(node: number): string {
    version.value;
    const typed = entries.findLast((entry) => commentOn(entry, node));
    return commentOn(typed, node)?.text ?? savedComment(node);
  }

  for (const left of adoptUnsent(id)) {
    const crossed = left.last !== lastSeq(first);
    entries.push(...left.entries.map((entry) => ({ ...entry, crossed: crossed || entry.crossed })));
    rescued.value = [...rescued.peek(), ...left.rescued];
  }
  advance();

  return {
    /** The record with the edits that are on their way. */
    game: computed(() => shown.value),
    isSaved: computed(() => version.value >= 0 && entries.length === 0),
    /** Why an edit is being sent again. */
    heldUp: computed(() => heldUp.value),
    /** Comments that could not be saved, until they are dismissed. */
    rescued: computed(() => rescued.value),
    /** Where the last edit leads. Whoever goes there clears it. */
    goal,
    commentAt,
    flush,

    /** The id by which a node is known now. */
    resolve(node: number): number {
      let known = node;
      while (aliases.has(known)) known = aliases.get(known) ?? 0;
      return known;
    },

    /** Takes in a view from the server. */
    see(game: GameView) {
      if (game === saved || game.seq < saved.seq) return;
      const token = game.record?.last?.token;
      if (lastSeq(game) !== lastSeq(saved) && !entries.some((entry) => entry.token === token)) {
        for (const entry of entries) entry.crossed = true;
      }
      saved = game;
      advance();
    },

    /** With `makesNode`, the edit adds a child to its node, and that is where it leads. */
    add(edit: Edit, makesNode = false) {
      const made = makesNode ? -1 - Math.floor(Math.random() * 2 ** 48) : undefined;
      entries.push({ edit, made, token: newToken() });
      batch(() => {
        if (made !== undefined) goal.value = { node: made };
        flush();
      });
    },

    type(node: number, text: string) {
      const last = entries.at(-1);
      const goesOn = last && last.after === undefined && commentOn(last, node);
      const was = goesOn ? entries.pop()?.was : commentAt(node);
      entries.push({ edit: { type: "comment", node, text }, was, token: newToken() });
      const since = typing?.since ?? Date.now();
      const wait = Math.min(TYPING_PAUSE_MS, since + LONGEST_TYPING_MS - Date.now());
      clearTimeout(typing?.timer);
      typing = { since, timer: setTimeout(flush, wait) };
      advance();
    },

    dismiss(text: string) {
      rescued.value = rescued.peek().filter((other) => other !== text);
      publish();
    },
  };
}

export type Outbox = ReturnType<typeof openOutbox>;
