import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameView } from "../api/generated";
import type { Session } from "../game/session";
import { me, useMe } from "../people/me";
import { say } from "../shell/announcer";
import { expectChimes } from "../shell/chimes";
import { notify } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { StudyPanel } from "../study/StudyPanel";
import { closeTab } from "../tabs/tabs";
import { followInBackground, openCaller, stopBackground } from "./attention";
import { Challenge, Invitation } from "./Challenge";
import { Chat, ChatButton, useTalk } from "./Chat";
import { OnlinePanel } from "./OnlinePanel";
import { RematchRequest } from "./requests";
import { answerText, newMessages, opponentName } from "./wants";

/** What this page has done that the views alone do not show. */
export interface Doings {
  isJoining: boolean;
  isWithdrawing: boolean;
}

function react(before: GameView, game: GameView, doings: Doings) {
  const isSeated = game.you.seats.length > 0;
  if (before.phase === "waiting" && game.phase !== "waiting") {
    if (game.you.owner) notify(t.wants.joined(opponentName(game)));
    else if (!isSeated && !doings.isJoining) notify(t.challenge.taken);
  }
  const answer = answerText(before, game);
  if (answer && !doings.isWithdrawing) notify(answer);
  if (answer) doings.isWithdrawing = false;
  for (const { from, text } of newMessages(before, game)) {
    if (from.handle !== me.peek()?.person.handle) say(t.chat.said(from.name, text));
  }
  const rematch = game.online?.rematch;
  if (rematch && isSeated && !before.online?.rematch) {
    navigate(gamePath(rematch));
    closeTab(game.id);
  }
}

function useAttention(session: Session, view: ReadonlySignal<GameView>, doings: Doings) {
  useEffect(expectChimes, []);
  // Not a plain effect, which would come after the one that closes the session.
  useLayoutEffect(() => {
    let before = view.peek();
    stopBackground(before.id);
    const caller = openCaller(before.id, () => !document.hidden);
    const stop = view.subscribe((game) => {
      caller.tell(game);
      react(before, game, doings);
      before = game;
    });
    return () => {
      stop();
      caller.close();
      if (!session.gone.peek()) followInBackground(before);
    };
  }, [session, view, doings]);
}

interface Props {
  session: Session;
  view: ReadonlySignal<GameView>;
  reviewing: boolean;
  setReviewing(reviewing: boolean): void;
}

/** An online game in any phase, for whoever looks at it. */
export function OnlineGame({ session, view, reviewing, setReviewing }: Props) {
  const game = view.value;
  const doings = useRef<Doings>({ isJoining: false, isWithdrawing: false }).current;
  const talk = useTalk(game);
  // Being removed ends one's games.
  useMe(game.phase === "finished");
  useAttention(session, view, doings);
  // Talk after the game must not move the place that is being looked at.
  const record = useMemo(() => game, [game.phase, game.title]);
  const { online } = game;
  if (!online) return null;
  if (game.phase === "waiting") {
    const Screen = game.you.owner ? Challenge : Invitation;
    return <Screen {...{ game, online, doings }} />;
  }
  if (!reviewing) {
    return <OnlinePanel {...{ session, view, talk, doings }} onReview={() => setReviewing(true)} />;
  }
  const chat = (
    <>
      <ChatButton talk={talk} />
      <Chat game={game} talk={talk} />
    </>
  );
  return (
    <StudyPanel game={record} onBack={() => setReviewing(false)} after={chat}>
      <RematchRequest {...{ session, game, doings }} />
    </StudyPanel>
  );
}
