import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { AidsPanel } from "../aids";
import type { GameView } from "../api/generated";
import { LiveHead } from "../game/GameHead";
import { PlayButtons, Score, StatusLines, usePlay } from "../game/PlayPanel";
import type { Session } from "../game/session";
import { type Status, statusOf } from "../game/status";
import { RemovedNote } from "../people/RemovedNote";
import { say } from "../shell/announcer";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Chat, ChatButton, type Talk } from "./Chat";
import { HostButton } from "./moderation";
import type { Doings } from "./OnlineGame";
import { ClaimNote, RematchButton, RematchRequest, UndoRequest } from "./requests";
import { wasCleared } from "./wants";

/** True from a change that took an acceptance back until someone accepts again. */
function useCleared(view: ReadonlySignal<GameView>): boolean {
  const [cleared, setCleared] = useState(false);
  useEffect(() => {
    let before = view.peek();
    return view.subscribe((game) => {
      const { phase, count } = game;
      if (wasCleared(before, game)) {
        setCleared(true);
        say(t.asks.cleared);
      } else if (phase !== "counting" || count?.accepted.black || count?.accepted.white) {
        setCleared(false);
      }
      before = game;
    });
  }, [view]);
  return cleared;
}

function onlineStatus(game: GameView, cleared: boolean): Status {
  const status = statusOf(game);
  if (cleared) return { ...status, detail: t.asks.cleared, mood: "attention" };
  const clocksWait = game.clock && game.phase === "playing" && game.moves.length === 0;
  return clocksWait && game.you.seats.length > 0
    ? { ...status, detail: t.asks.clocksWait }
    : status;
}

interface Props {
  session: Session;
  view: ReadonlySignal<GameView>;
  talk: Talk;
  doings: Doings;
  onReview(): void;
}

/** An online game, from its first stone to its result and the rematch. */
export function OnlinePanel({ session, view, talk, doings, onReview }: Props) {
  const aids = usePlay(session, view);
  const cleared = useCleared(view);
  const game = view.value;
  const parts = { session, game, doings };
  return (
    <>
      <LiveHead session={session} game={game}>
        <HostButton game={game} people={Object.values(game.online?.people ?? {})} />
      </LiveHead>
      <div class="panel-body snug online">
        <StatusLines {...onlineStatus(game, cleared)} />
        <RemovedNote />
        <UndoRequest {...parts} />
        <RematchRequest {...parts} />
        <ClaimNote {...parts} />
        <Score game={game} />
        <AidsPanel aids={aids} />
      </div>
      <div class="panel-foot online">
        {/* The key keeps the focus from passing to an unrelated button of the next phase. */}
        <div class="button-row" key={game.phase}>
          {game.phase === "finished" ? (
            <>
              <Button label={t.game.review} onClick={onReview} />
              <RematchButton {...parts} />
            </>
          ) : (
            game.you.seats.length > 0 && <PlayButtons session={session} game={game} />
          )}
          <ChatButton talk={talk} />
        </div>
        <Chat game={game} talk={talk} />
      </div>
    </>
  );
}
