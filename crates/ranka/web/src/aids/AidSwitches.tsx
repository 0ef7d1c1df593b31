import { useId } from "preact/hooks";
import { t } from "../strings";
import { AIDS, setSwitches, switches } from "./switches";
import "./aids.css";

/** A switch for each aid, with a line on what it shows. */
export function AidSwitches() {
  const id = useId();
  return (
    <fieldset class="field aid-switches">
      <legend>{t.aids.title}</legend>
      {AIDS.map((aid) => (
        <div key={aid} class="aid-switch">
          <input
            id={id + aid}
            type="checkbox"
            aria-describedby={`${id}${aid}-detail`}
            checked={switches.value[aid]}
            onChange={(event) => setSwitches({ [aid]: event.currentTarget.checked })}
          />
          <label for={id + aid}>{t.aids.switches[aid].label}</label>
          <span id={`${id}${aid}-detail`} class="muted small">
            {t.aids.switches[aid].detail}
          </span>
        </div>
      ))}
    </fieldset>
  );
}
