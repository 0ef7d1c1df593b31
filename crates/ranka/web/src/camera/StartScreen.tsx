import { useState } from "preact/hooks";
import { client } from "../api";
import type { RulesName } from "../api/generated";
import { COLOURS } from "../game/seats";
import { useShowcase } from "../home/showcase";
import { PhoneLink, SecureLink } from "../links/links";
import { MOST_KOMI } from "../new-game/NewGameDialog";
import { lastChoices } from "../new-game/start";
import { isHandheld, SizeField, Tips, timeNow } from "../picture/fields";
import { openDialog } from "../shell/dialogs";
import { redirect, usePageTitle } from "../shell/router";
import { cameraPath, RECORD_PATH } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { NumberField, Select, TextField } from "../ui/fields";
import { hasCameraApi } from "./device";
import { keepRig, rigFor } from "./rig";

const LONGEST_NAME = 80;

function RecordingDialog({ onClose }: { onClose(): void }) {
  const [names, setNames] = useState({ black: "", white: "" });
  const [rules, setRules] = useState(() => lastChoices().rules);
  const [komi, setKomi] = useState("");
  const [size, setSize] = useState<number | null>(null);
  async function start() {
    const [black, white] = [names.black.trim(), names.white.trim()];
    const id = await client.record({
      black: black || undefined,
      white: white || undefined,
      rules,
      komi: komi === "" ? undefined : Number(komi),
      size: size ?? undefined,
      title: black && white ? undefined : t.camera.title(timeNow()),
    });
    keepRig({ ...rigFor(id), on: true });
    redirect(cameraPath(id));
  }
  return (
    <Dialog title={t.camera.details} confirm={t.camera.turnOn} onConfirm={start} onClose={onClose}>
      <div class="field-row">
        {COLOURS.map((colour) => (
          <TextField
            key={colour}
            label={t.camera.names[colour]}
            value={names[colour]}
            maxLength={LONGEST_NAME}
            onChange={(name) => setNames({ ...names, [colour]: name })}
          />
        ))}
      </div>
      <div class="field-row">
        <Select<RulesName>
          label={t.newGame.rules}
          value={rules}
          options={(Object.keys(t.rules) as RulesName[]).map((value) => ({
            value,
            label: t.rules[value],
          }))}
          onChange={setRules}
        />
        <NumberField
          label={t.newGame.komi}
          value={komi}
          placeholder={t.camera.usualKomi}
          min={-MOST_KOMI}
          max={MOST_KOMI}
          step={0.5}
          onChange={setKomi}
        />
      </div>
      <SizeField size={size} onChange={setSize} />
      <p class="muted small">{t.camera.detailsNote}</p>
    </Dialog>
  );
}

const begin = () => openDialog((onClose) => <RecordingDialog onClose={onClose} />);

const offerPhone = () =>
  openDialog((onClose) => (
    <Dialog title={t.links.phone} onClose={onClose}>
      <PhoneLink path={RECORD_PATH} />
    </Dialog>
  ));

/** What a recording needs, and the way to begin one. */
export function StartScreen() {
  useShowcase();
  usePageTitle(t.camera.heading);
  return (
    <div class="panel-body welcome">
      <h1>{t.camera.heading}</h1>
      {hasCameraApi() ? (
        <>
          <p class="lead">{t.camera.lead}</p>
          <div class="choices">
            <Button class="primary large" icon="video" label={t.camera.start} onClick={begin} />
            <p class="muted small">{t.camera.privacy}</p>
          </div>
          <Tips tips={t.camera.tips} />
          {!isHandheld() && <Button icon="phone" label={t.links.phone} onClick={offerPhone} />}
        </>
      ) : (
        <>
          <p class="lead">{t.camera.failures.insecure}</p>
          <SecureLink path={RECORD_PATH} />
        </>
      )}
    </div>
  );
}
