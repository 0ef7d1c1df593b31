import type { ComponentChildren } from "preact";
import { AidSwitches } from "../aids";
import { canLieFlat, chooseBoard, isSurface, preferredView, wants3d } from "../board/choice";
import { NetworkNote } from "../networks/NetworkNote";
import { useNetworks } from "../networks/networks";
import { openDialog } from "../shell/dialogs";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { Segments, Select, Slider, Switch } from "../ui/fields";
import { QUALITIES, SUN_MODES, THEMES } from "./schema";
import { changeSettings, settings } from "./settings";

const VIEWS = ["3d", "flat", "plain"] as const;

const clock = new Intl.DateTimeFormat(t.locale, { timeStyle: "short", timeZone: "UTC" });

function optionsOf<T extends string>(values: readonly T[], labels: Record<T, string>) {
  return values.map((value) => ({ value, label: labels[value] }));
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="setting-group">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

type ToggleName = "coordinates" | "sound" | "chimes" | "offTrue" | "followMoves" | "farSide";

function Toggle({ name }: { name: ToggleName }) {
  return (
    <Switch
      label={t.settings[name]}
      checked={settings.value[name]}
      onChange={(on) => changeSettings({ [name]: on })}
    />
  );
}

function TimeOfDay() {
  const { fixedTime } = settings.value;
  return (
    <Slider
      label={t.settings.timeOfDay}
      min={0}
      max={24}
      step={0.25}
      value={fixedTime}
      text={clock.format(fixedTime * 3_600_000)}
      onChange={(fixedTime) => changeSettings({ fixedTime })}
    />
  );
}

function SceneSettings() {
  const { sun, quality } = settings.value;
  return (
    <Group title={t.settings.scene}>
      <Select
        label={t.settings.sun}
        value={sun}
        options={optionsOf(SUN_MODES, t.settings.sunModes)}
        onChange={(sun) => changeSettings({ sun })}
      />
      {sun === "fixed" && <TimeOfDay />}
      <Select
        label={t.settings.quality}
        value={quality}
        options={optionsOf(QUALITIES, t.settings.qualities)}
        onChange={(quality) => changeSettings({ quality })}
      />
      <Toggle name="offTrue" />
    </Group>
  );
}

function chooseView(view: (typeof VIEWS)[number]) {
  if (view !== "3d") changeSettings({ plain: view === "plain" });
  chooseBoard(view === "3d" ? "3d" : "flat");
}

/** Every change takes effect at once, on the board beside the sheet. */
function SettingsSheet({ onClose }: { onClose(): void }) {
  const view = preferredView.value;
  const networks = useNetworks();
  const keyList = isSurface.value ? t.settings.surfaceKeyList : t.settings.keyList;
  return (
    <Dialog sheet title={t.settings.title} onClose={onClose}>
      <Segments
        label={t.settings.view}
        value={view}
        options={optionsOf(VIEWS, t.settings.views)}
        onChange={chooseView}
      />
      {view !== "3d" && !canLieFlat.value && <p class="muted small">{t.settings.only3d}</p>}
      {view !== "plain" && (
        <Segments
          label={t.settings.theme}
          value={settings.value.theme}
          options={optionsOf(THEMES, t.settings.themes)}
          onChange={(theme) => changeSettings({ theme })}
        />
      )}
      <div>
        <Toggle name="coordinates" />
        <Toggle name="sound" />
        <Toggle name="chimes" />
      </div>
      <Group title={t.settings.surfaces}>
        <div>
          <Toggle name="followMoves" />
          <Toggle name="farSide" />
        </div>
      </Group>
      {wants3d.value && <SceneSettings />}
      <div class="setting-group">
        <AidSwitches />
        <Switch
          label={t.teaching.setting}
          checked={settings.value.teaching}
          onChange={(teaching) => changeSettings({ teaching })}
        />
        <p class="switch-detail muted small">{t.teaching.detail}</p>
      </div>
      {networks && (
        <Group title={t.networks.title}>
          <NetworkNote networks={networks} />
        </Group>
      )}
      <Group title={t.settings.keys}>
        <dl class="key-list">
          {keyList.map(([keys, effect]) => (
            <div key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </Group>
    </Dialog>
  );
}

export function openSettings(): void {
  openDialog((onClose) => <SettingsSheet onClose={onClose} />);
}
