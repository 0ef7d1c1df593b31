import { IS_POCKET } from "../shell/edition";
import { Link } from "../shell/router";
import { GAMES_PATH, LOBBY_PATH, ME_PATH } from "../shell/routes";
import { t } from "../strings";

const PATHS = { games: GAMES_PATH, lobby: LOBBY_PATH, me: ME_PATH };

type Place = keyof typeof PATHS;

/** The heading of one of three screens that belong together, and the way to the other two. */
export function Places({ here }: { here: Place }) {
  const others = (Object.keys(PATHS) as Place[]).filter((place) => place !== here);
  return (
    <div class="places">
      <h1>{t.places[here]}</h1>
      {!IS_POCKET && (
        <nav aria-label={t.places.label}>
          {others.map((place) => (
            <Link key={place} to={PATHS[place]} class="button">
              {t.places[place]}
            </Link>
          ))}
        </nav>
      )}
    </div>
  );
}
