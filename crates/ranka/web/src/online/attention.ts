/** Calls the player to an online game: by a chime, in the window's title, and from other screens. */
import { effect } from "@preact/signals";
import { client } from "../api";
import type { GameView } from "../api/generated";
import { labelOf } from "../game/wording";
import { settings } from "../settings/settings";
import { setCall } from "../shell/calls";
import { chime } from "../shell/chimes";
import { dialog } from "../shell/dialogs";
import { notify } from "../shell/notices";
import { navigate, route } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { tabs } from "../tabs/tabs";
import { type Happening, happeningOf, wantOf } from "./wants";

/** Each may hold one of the six plain connections that a browser allows. */
const MOST_IN_BACKGROUND = 3;

/** Give `tell` every view of one game. */
export function openCaller(id: string, isInSight: () => boolean) {
  let before: GameView | null = null;
  let missed: Happening | null = null;

  function showCall() {
    if (isInSight()) missed = null;
    const call = (before && wantOf(before)) ?? missed;
    setCall(id, call && t.wants[call]);
  }

  /** Gives what is new in it for the player. */
  function tell(game: GameView) {
    const [last, want] = [before, wantOf(game)];
    before = game;
    const happening = last && happeningOf(last, game);
    const hasMoved = game.moves.length !== last?.moves.length;
    const isWanted = last && want && (want !== wantOf(last) || hasMoved);
    // The click of the opponent's stone is call enough for someone who is looking.
    const clicked = hasMoved && game.moves.at(-1) !== "pass" && settings.peek().sound;
    if (happening) chime(happening);
    else if (isWanted && !(clicked && isInSight() && document.hasFocus())) chime("turn");
    missed = happening ?? missed;
    showCall();
    return happening ?? (isWanted ? want : null);
  }

  addEventListener("visibilitychange", showCall);
  function close() {
    removeEventListener("visibilitychange", showCall);
    setCall(id, null);
  }
  return { tell, close };
}

const inBackground = new Map<string, () => void>();

export function stopBackground(id: string): void {
  inBackground.get(id)?.();
  inBackground.delete(id);
}

const isIdle = () => !dialog.peek() && ["home", "games", "lobby"].includes(route.peek().name);

/** Goes on following one's own game from another screen, for as long as its tab is open. */
export function followInBackground(last: GameView): void {
  const { id, phase, you } = last;
  const isOurs = phase === "waiting" ? you.owner : you.seats.length > 0;
  const isOpen = tabs.peek().some((tab) => tab.id === id);
  if (!isOurs || !isOpen || phase === "finished" || inBackground.has(id)) return;
  const [oldest] = inBackground.keys();
  if (oldest && inBackground.size >= MOST_IN_BACKGROUND) stopBackground(oldest);

  const caller = openCaller(id, () => false);
  caller.tell(last);
  const ignore = () => {};
  const stop = client.watch(id, {
    view(game) {
      const news = caller.tell(game);
      if (news === "begun" && isIdle()) navigate(gamePath(id));
      else if (news) notify(t.wants.inGame(t.wants[news], labelOf(game)));
    },
    gone: () => stopBackground(id),
    presence: ignore,
    connected: ignore,
    trouble: ignore,
  });
  inBackground.set(id, () => {
    stop();
    caller.close();
  });
}

effect(() => {
  const open = new Set(tabs.value.map(({ id }) => id));
  for (const id of inBackground.keys()) if (!open.has(id)) stopBackground(id);
});
