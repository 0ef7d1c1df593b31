/** The one import that is running or has just ended. It goes on while other screens are shown. */

import { signal } from "@preact/signals";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { ImportProgress, Repaired, Skipped } from "../api/generated";
import type { Picked } from "../api/keeping";
import { notify } from "../shell/notices";
import { navigate, route } from "../shell/router";
import { GAMES_PATH } from "../shell/routes";
import { t } from "../strings";
import { arrange, inParts, refusal, walk } from "./picking";
import { clearSearch, reloadLibrary } from "./search";

/** The games that were being saved when an import was stopped are in after this long. */
const SETTLING_MS = 400;
const REDRAW_MS = 100;

export interface Import {
  stage: "running" | "done" | "stopped" | "failed";
  /** From 0 to 1, once the files have been counted. */
  done?: number;
  added: number;
  versions: number;
  known: Skipped[];
  unreadable: Skipped[];
  repaired: Repaired[];
  failure?: string;
  stop(): void;
}

export const currentImport = signal<Readonly<Import> | null>(null);

const canBeRead = ({ file }: Picked) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);

/** Imports chosen files and dropped folders, and shows the library meanwhile. */
export async function startImport(
  chosen: readonly Picked[],
  dropped: readonly FileSystemEntry[] = [],
): Promise<void> {
  navigate(GAMES_PATH);
  if (currentImport.value?.stage === "running") return notify(t.importing.oneAtATime, "error");
  const abort = new AbortController();
  const stop = () => abort.abort();
  const state: Import = {
    stage: "running",
    added: 0,
    versions: 0,
    known: [],
    unreadable: [],
    repaired: [],
    stop,
  };
  const show = () => {
    // A list that is the same array as before is not drawn again.
    const { known, unreadable, repaired } = state;
    const lists = { known: [...known], unreadable: [...unreadable], repaired: [...repaired] };
    currentImport.value = { ...state, ...lists };
  };
  const hold = (event: Event) => event.preventDefault();
  const redrawing = setInterval(show, REDRAW_MS);
  addEventListener("beforeunload", hold);
  show();
  clearSearch();
  try {
    await run(state, chosen, dropped, abort.signal);
    state.stage = "done";
  } catch (error) {
    state.stage = abort.signal.aborted ? "stopped" : "failed";
    if (state.stage === "failed") state.failure = describeError(error);
    setTimeout(reloadLibrary, SETTLING_MS);
  }
  clearInterval(redrawing);
  removeEventListener("beforeunload", hold);
  show();
  reloadLibrary();
  if (route.value.name === "games") return;
  notify(state.failure ?? t.importing.added(state.added), state.failure ? "error" : "plain");
}

async function run(
  state: Import,
  chosen: readonly Picked[],
  dropped: readonly FileSystemEntry[],
  signal: AbortSignal,
): Promise<void> {
  const skip = (name: string, problem = t.importing.cannotOpen) =>
    state.unreadable.push({ name, problem, known: null });
  const files = arrange([...chosen, ...(await walk(dropped, skip, signal))]).filter((picked) => {
    const problem = refusal(picked);
    if (problem) skip(picked.path, problem);
    return !problem;
  });
  signal.throwIfAborted();

  const weigh = (part: readonly Picked[]) => part.reduce((sum, { file }) => sum + file.size + 1, 0);
  const all = weigh(files);
  let before = 0;
  for (const part of inParts(files)) {
    const weight = weigh(part);
    const tell = ({ done, added, versions, skipped, repaired }: ImportProgress) => {
      if (state.added === 0 && added > 0) reloadLibrary();
      state.done = (before + done * weight) / all;
      state.added += added;
      state.versions += versions;
      state.repaired.push(...repaired);
      for (const game of skipped) (game.known ? state.known : state.unreadable).push(game);
    };
    await client.importFiles(part, tell, signal).catch(async (error) => {
      signal.throwIfAborted();
      // One file that has gone or is locked fails the request of them all.
      const readable = await Promise.all(part.map(canBeRead));
      if (readable.every(Boolean)) throw error;
      for (const { path } of part.filter((_, index) => !readable[index])) skip(path);
      const rest = part.filter((_, index) => readable[index]);
      if (rest.length > 0) await client.importFiles(rest, tell, signal);
    });
    before += weight;
  }
}
