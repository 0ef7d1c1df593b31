import { useComputed, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { client } from "../api";
import type { GameView } from "../api/generated";
import { RecordRoom } from "../editor/RecordRoom";
import { IS_POCKET } from "../shell/edition";
import { Missing } from "../shell/Missing";
import { dismissNotice, lastingNotice, notifyError } from "../shell/notices";
import { onDemand } from "../shell/onDemand";
import { usePageTitle } from "../shell/router";
import { t } from "../strings";
import { StudyPanel } from "../study/StudyPanel";
import { changeTab, closeTab, openTab, tabOf } from "../tabs/tabs";
import { LookBack } from "./GameHead";
import { PlayPanel } from "./PlayPanel";
import { RecordingNotes } from "./RecordingNotes";
import { openSession, type Session } from "./session";
import { labelOf } from "./wording";

const OnlineGame = IS_POCKET
  ? Missing
  : onDemand(async () => (await import("../online")).OnlineGame);

function LoadedGame({ session, first }: { session: Session; first: GameView }) {
  const view = useComputed(() => session.view.value ?? first);
  const game = view.value;
  const { id } = game;
  const title = labelOf(game);
  const [reviewing, setReviewing] = useState(game.phase === "finished" && !!tabOf(id)?.reviewing);
  usePageTitle(title);
  useLayoutEffect(() => openTab(id, title), [id, title]);
  useLayoutEffect(() => changeTab(id, { reviewing }), [id, reviewing]);
  if (game.kind === "record") return <RecordRoom session={session} view={view} />;
  if (game.kind === "recording" && game.phase !== "counting" && !game.count) {
    return (
      <StudyPanel game={game}>
        <RecordingNotes session={session} game={game} />
      </StudyPanel>
    );
  }
  const isOver = game.phase === "finished";
  const review = () => setReviewing(true);
  if (reviewing && !(game.online && isOver)) {
    return <StudyPanel game={game} onBack={() => setReviewing(false)} />;
  }
  // Someone whose opponent or clock is waiting stays at the board.
  const isNeeded = game.you.seats.length > 0 && (game.online || game.clock);
  return (
    <LookBack.Provider value={isOver || isNeeded || game.moves.length === 0 ? null : review}>
      {game.online ? (
        <OnlineGame {...{ session, view, reviewing, setReviewing }} />
      ) : (
        <PlayPanel session={session} view={view} onReview={review} />
      )}
    </LookBack.Provider>
  );
}

/** Follows a game while the calling screen lives, and says when its changes are not coming. */
export function useSession(id: string): Session {
  const session = useMemo(() => openSession(client, id, notifyError), [id]);
  useLayoutEffect(dismissNotice, []);
  useEffect(() => session.close, [session]);
  useSignalEffect(() => {
    if (session.gone.value) return closeTab(id);
    const offline = session.connected.value ? null : t.errors.reconnecting;
    const why = session.heldUp.value;
    lastingNotice.value = why ? t.errors.resending(why) : (session.trouble.value ?? offline);
    return () => {
      lastingNotice.value = null;
    };
  });
  useSignalEffect(() => {
    if (!session.heldUp.value) return;
    // Only this page has the move.
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  });
  return session;
}

/** The game or record at one address. Give it the id as its key too. */
export function GameScreen({ id }: { id: string }) {
  const session = useSession(id);
  if (session.gone.value) return <Missing />;
  const game = session.view.value;
  if (game) return <LoadedGame session={session} first={game} />;
  return <p class="panel-body muted">{t.common.loading}</p>;
}
