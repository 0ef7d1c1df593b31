import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import type { GameView } from "../api/generated";
import { COLOURS } from "../game/seats";
import { PhoneLink } from "../links/links";
import { isHandheld } from "../picture/fields";
import { navigate } from "../shell/router";
import { cameraPath, gamePath } from "../shell/routes";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { listCameras } from "./device";
import type { Filming } from "./filming";

interface Props {
  filming: Filming;
  view: ReadonlySignal<GameView>;
  onClose(): void;
}

/** Chooses among this device's cameras, or hands the filming to a phone. */
export function CameraDialog({ filming, view, onClose }: Props) {
  const [cameras, setCameras] = useState<{ value: string; label: string }[]>([]);
  const power = filming.power.value;
  useEffect(() => {
    listCameras().then(setCameras, () => setCameras([]));
  }, [power]);
  const { device } = filming.rig.value;
  return (
    <Dialog title={t.camera.chooseTitle} onClose={onClose}>
      <Select
        label={t.camera.onThisDevice}
        value={cameras.some(({ value }) => value === device) ? device : ""}
        options={[{ value: "", label: t.camera.rear }, ...cameras]}
        onChange={filming.chooseCamera}
      />
      {!isHandheld() && (
        <details class="phone-instead" onToggle={(e) => e.currentTarget.open && filming.pause()}>
          <summary>{t.links.phone}</summary>
          <PhoneLink path={cameraPath(view.peek().id)} />
        </details>
      )}
    </Dialog>
  );
}

const COUNT = "count";
const WINNER_OVER = { black: "W", white: "B" };

export function FinishDialog({ filming, view, onClose }: Props) {
  const [ending, setEnding] = useState(COUNT);
  const [game, words] = [view.value, t.finishing];
  const losses = (mark: string, say: (colour: string) => string) =>
    COLOURS.map((loser) => ({
      value: `${WINNER_OVER[loser]}+${mark}`,
      label: say(t.colours[loser]),
    }));
  const endings = [
    { value: COUNT, label: words.count },
    ...losses("R", words.resigned),
    ...losses("T", words.onTime),
    { value: "", label: words.none },
  ];
  async function finish() {
    if (ending === COUNT) await client.act(game.id, { type: "count" }, game.seq);
    else await client.correct(game.id, { type: "finish", result: ending || undefined }, game.seq);
    filming.pause();
    navigate(gamePath(game.id));
  }
  const open = game.recording?.questions.length ?? 0;
  return (
    <Dialog title={words.title} confirm={t.camera.finish} onConfirm={finish} onClose={onClose}>
      {open > 0 && <p class="warnings">{words.open(open)}</p>}
      <Select<string> label={words.how} value={ending} options={endings} onChange={setEnding} />
    </Dialog>
  );
}
