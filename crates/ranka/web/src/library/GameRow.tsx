import type { GameSummary } from "../api/generated";
import { boardText, personText, resultText } from "../game/wording";
import { Link } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { GameTools, onlineRemoval } from "./GameTools";
import { reloadLibrary } from "./search";

const format = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(t.locale, options);
const times = format({ dateStyle: "medium", timeStyle: "short" });
const days = format({ dateStyle: "medium", timeZone: "UTC" });
const months = format({ month: "short", year: "numeric", timeZone: "UTC" });

/** When a record says that it was played, and for a game of this place when it last changed. */
function when({ kind, date, updatedAt }: GameSummary): string | null {
  if (kind !== "record") return times.format(updatedAt);
  const parts = date?.split("-").length ?? 0;
  return date && parts > 1 ? (parts > 2 ? days : months).format(new Date(date)) : date;
}

function standing(game: GameSummary): string {
  const { black, white } = game.players;
  const isNamed = black.name && white.name && (game.online || game.kind === "record");
  if (game.result) return resultText(game.result, game.seat, isNamed ? game.players : null);
  if (game.phase === "waiting") return t.status.waiting;
  if (game.kind === "recording" && game.phase === "playing") {
    return t.recording.inLibrary(game.moveCount);
  }
  return (game.phase === "finished" ? t.library.moves : t.library.inProgress)(game.moveCount);
}

/** The players, unless the title has said who they are. */
function versus({ online, kind, phase, players, title }: GameSummary): string | null {
  const { black, white } = players;
  const isUntold = [black, white].some(({ name }) => !title.includes(name));
  if (online ? phase === "waiting" : kind === "game" || !isUntold) return null;
  const person = (colour: "black" | "white") =>
    personText({ ...players[colour], name: players[colour].name || t.colours[colour] });
  return t.library.versus(person("black"), person("white"));
}

export function GameRow({ game }: { game: GameSummary }) {
  const { title, players, phase, online } = game;
  const people = versus(game);
  const [black, white] = [players.black.rank, players.white.rank];
  const ranks = !people && black && white && t.library.versus(black, white);
  return (
    <li>
      <Link to={gamePath(game.id)} class="game-link">
        <strong title={title}>{title}</strong>
        {people && <span class="small">{people}</span>}
        <span class="small">{standing(game)}</span>
        <span class="muted small">
          {[boardText(game.board), when(game), ranks].filter(Boolean).join(" · ")}
        </span>
      </Link>
      <GameTools
        canRename={!online}
        removal={online ? onlineRemoval(phase) : "delete"}
        id={game.id}
        title={title}
        onRenamed={reloadLibrary}
        onRemoved={reloadLibrary}
      />
    </li>
  );
}
