import { ViewSwitch } from "../board/ViewSwitch";
import { OpenButton } from "../library/OpenButton";
import { chooseNewGame } from "../new-game/start";
import { openSettings } from "../settings/SettingsSheet";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Link } from "./router";
import { GAMES_PATH } from "./routes";

export function Nav() {
  return (
    <nav class="nav" aria-label={t.nav.label}>
      <Link to="/" class="brand">
        {t.name}
      </Link>
      <Button class="quiet" label={t.nav.newGame} onClick={chooseNewGame} />
      <Link to={GAMES_PATH} class="button quiet">
        {t.nav.games}
      </Link>
      <OpenButton class="quiet" label={t.nav.open} />
      <ViewSwitch />
      <Button
        iconOnly
        class="quiet"
        icon="sliders"
        label={t.settings.title}
        onClick={openSettings}
      />
    </nav>
  );
}
