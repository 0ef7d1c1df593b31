import { useCallback, useEffect, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { Lobby, LobbyEntry } from "../api/generated";
import { controlText } from "../clock/face";
import { boardText, personText } from "../game/wording";
import { useShowcase } from "../home/showcase";
import { Places } from "../library/Places";
import { share } from "../links/links";
import { chooseNewGame } from "../new-game/start";
import { me } from "../people/me";
import { RemovedNote } from "../people/RemovedNote";
import { Link, usePageTitle } from "../shell/router";
import { gamePath, LOBBY_PATH } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { HostButton } from "./moderation";

const REFRESH_MS = 3000;
/** A request that takes longer is on a dead line. */
const PATIENCE_MS = 15_000;

/** The lobby, asked for again and again while the page is in sight. */
function useLobby() {
  const [state, setState] = useState<{ lobby?: Lobby; problem?: string }>({});
  const [round, setRound] = useState(0);
  const refresh = useCallback(() => setRound((round) => round + 1), []);
  useEffect(() => {
    addEventListener("visibilitychange", refresh);
    return () => removeEventListener("visibilitychange", refresh);
  }, [refresh]);
  useEffect(() => {
    if (document.hidden && round > 0) return;
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function show(next: typeof state) {
      if (!isCurrent) return;
      setState(({ lobby }) => ({ lobby, ...next }));
      timer = setTimeout(refresh, REFRESH_MS);
    }
    client.lobby(AbortSignal.timeout(PATIENCE_MS)).then(
      (lobby) => show({ lobby }),
      (error) => show({ problem: describeError(error) }),
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [round, refresh]);
  return { ...state, refresh };
}

const joined = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");

function termsText({ game, terms: { clock, aids } }: LobbyEntry): string {
  return joined(
    boardText(game.board),
    clock ? controlText(clock) : t.lobby.noClock,
    aids && t.lobby.aids,
  );
}

function offerText({ terms, colour, handicap }: LobbyEntry): string {
  if (terms.challenger.handle === me.value?.person.handle) return t.lobby.yours;
  const side = colour && colour !== "random" && t.lobby.asColour(t.colours[colour]);
  return joined(side, handicap ? t.lobby.handicap(handicap) : t.lobby.even);
}

function Row({ entry, onRemoved }: { entry: LobbyEntry; onRemoved(): void }) {
  const { game, terms } = entry;
  const { black, white } = game.players;
  const isOpen = game.phase === "waiting";
  const who = isOpen
    ? personText(terms.challenger)
    : t.library.versus(personText(black), personText(white));
  return (
    <li>
      <Link to={gamePath(game.id)} class="game-link">
        <strong>{who}</strong>
        <span class="small">{termsText(entry)}</span>
        <span class="muted small">
          {isOpen ? offerText(entry) : t.library.moves(game.moveCount)}
        </span>
      </Link>
      <HostButton
        game={game}
        people={isOpen ? [terms.challenger] : []}
        label={t.host.aboutGame(who)}
        onRemoved={onRemoved}
      />
    </li>
  );
}

export function LobbyScreen() {
  useShowcase();
  usePageTitle(t.places.lobby);
  const { lobby, problem, refresh } = useLobby();
  const offer = () => chooseNewGame({ opponent: "online", listed: true });
  const list = (kind: keyof Lobby, entries: LobbyEntry[]) => (
    <section class="lobby-list" aria-label={t.lobby[kind]}>
      <h2>{t.lobby[kind]}</h2>
      {entries.length === 0 && <p class="muted small">{t.lobby.none[kind]}</p>}
      <ul class="games">
        {entries.map((entry) => (
          <Row key={entry.game.id} entry={entry} onRemoved={refresh} />
        ))}
      </ul>
    </section>
  );
  return (
    <>
      <div class="panel-body listing">
        <Places here="lobby" />
        <RemovedNote />
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {!lobby && !problem && <p class="muted">{t.common.loading}</p>}
        {lobby && list("challenges", lobby.challenges)}
        {lobby && list("games", lobby.games)}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          <Button icon="share" label={t.lobby.invite} onClick={() => share(LOBBY_PATH, "lobby")} />
          <Button class="primary" label={t.lobby.offer} onClick={offer} />
        </div>
      </div>
    </>
  );
}
