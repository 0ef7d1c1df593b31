import { useShowcase } from "../home/showcase";
import { RemovedNote } from "../people/RemovedNote";
import { t } from "../strings";
import { Link, usePageTitle } from "./router";
import { GAMES_PATH } from "./routes";

export function Missing() {
  useShowcase();
  usePageTitle(t.missing.heading);
  return (
    <div class="panel-body">
      <h1>{t.missing.heading}</h1>
      <p class="muted">{t.missing.detail}</p>
      <RemovedNote />
      <Link to={GAMES_PATH} class="button">
        {t.missing.toGames}
      </Link>
    </div>
  );
}
