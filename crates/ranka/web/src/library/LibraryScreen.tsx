import { useCallback, useEffect, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { GameSummary, Library } from "../api/generated";
import { isOnline, ownerColour } from "../game/seats";
import { boardText, personText, resultText } from "../game/wording";
import { useShowcase } from "../home/showcase";
import { chooseNewGame } from "../new-game/start";
import { RemovedNote } from "../people/RemovedNote";
import { Link, usePageTitle } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { GameTools, onlineRemoval } from "./GameTools";
import { Places } from "./Places";

const GAMES_A_PAGE = 50;

const dates = new Intl.DateTimeFormat(t.locale, { dateStyle: "medium", timeStyle: "short" });

function standing(game: GameSummary): string {
  const people = isOnline(game) ? game.players : null;
  if (game.result) return resultText(game.result, ownerColour(game), people);
  if (game.phase === "waiting") return t.status.waiting;
  if (game.kind === "recording" && game.phase === "playing") {
    return t.recording.inLibrary(game.moveCount);
  }
  return (game.phase === "finished" ? t.library.moves : t.library.inProgress)(game.moveCount);
}

function Row({ game, onChanged }: { game: GameSummary; onChanged(): void }) {
  const { title, players, phase } = game;
  const online = isOnline(game);
  return (
    <li>
      <Link to={gamePath(game.id)} class="game-link">
        <strong title={title}>{title}</strong>
        {online && phase !== "waiting" && (
          <span class="small">
            {t.library.versus(personText(players.black), personText(players.white))}
          </span>
        )}
        <span class="small">{standing(game)}</span>
        <span class="muted small">
          {boardText(game.board)} · {dates.format(game.updatedAt)}
        </span>
      </Link>
      <GameTools
        canRename={!online}
        removal={online ? onlineRemoval(phase) : "delete"}
        id={game.id}
        title={title}
        onRenamed={onChanged}
        onRemoved={onChanged}
      />
    </li>
  );
}

export function LibraryScreen() {
  useShowcase();
  usePageTitle(t.library.heading);
  const [library, setLibrary] = useState<Library | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const [shown, setShown] = useState(GAMES_A_PAGE);
  const load = useCallback(() => {
    setProblem(null);
    client.library().then(setLibrary, (error) => setProblem(describeError(error)));
  }, []);
  useEffect(load, [load]);
  const games = library?.games;

  return (
    <div class="panel-body listing">
      <Places here="games" />
      <RemovedNote />
      {problem && (
        <>
          <p class="problem" role="alert">
            {problem}
          </p>
          <Button label={t.library.retry} onClick={load} />
        </>
      )}
      {games?.length === 0 && (
        <>
          <p class="muted">{t.library.empty}</p>
          <Button class="primary" label={t.newGame.title} onClick={chooseNewGame} />
        </>
      )}
      <ul class="games">
        {games?.slice(0, shown).map((game) => (
          <Row key={game.id} game={game} onChanged={load} />
        ))}
      </ul>
      {games && games.length > shown && (
        <Button label={t.library.more} onClick={() => setShown(shown + GAMES_A_PAGE)} />
      )}
      {library?.host === false && <p class="muted small">{t.library.guest}</p>}
    </div>
  );
}
