import { useRef } from "preact/hooks";
import { ViewSwitch } from "../board/ViewSwitch";
import { openFiles } from "../library/openFiles";
import { chooseNewGame } from "../new-game/NewGameDialog";
import { openSettings } from "../settings/SettingsSheet";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Link } from "./router";
import { GAMES_PATH } from "./routes";

export function Nav() {
  const picker = useRef<HTMLInputElement>(null);
  function open(input: HTMLInputElement) {
    void openFiles([...(input.files ?? [])]);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  }
  return (
    <nav class="nav" aria-label={t.nav.label}>
      <Link to="/" class="brand">
        {t.name}
      </Link>
      <Button class="quiet" label={t.nav.newGame} onClick={chooseNewGame} />
      <Link to={GAMES_PATH} class="button quiet">
        {t.nav.games}
      </Link>
      <Button class="quiet" label={t.nav.open} onClick={() => picker.current?.click()} />
      <ViewSwitch />
      <Button
        iconOnly
        class="quiet"
        icon="sliders"
        label={t.settings.title}
        onClick={openSettings}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        aria-label={t.open.choose}
        onChange={(event) => open(event.currentTarget)}
      />
    </nav>
  );
}
