import { useState } from "preact/hooks";
import type { NetworkDownload, OfferedNetwork } from "../api/generated";
import { t } from "../strings";
import { Button } from "../ui/Button";

interface KeptProps {
  name: string;
  detail: string;
  isChosen: boolean;
  onChoose(): void;
  onRemove?(): void;
}

export function KeptRow({ name, detail, isChosen, onChoose, onRemove }: KeptProps) {
  const [isAsking, setAsking] = useState(false);
  return (
    <div class="network">
      <label>
        <input type="radio" name="network" checked={isChosen} onChange={onChoose} />
        <span class="network-words">
          <strong>{name}</strong>
          <span class="muted small">{detail}</span>
        </span>
      </label>
      {isAsking && onRemove && (
        <Button class="danger" label={t.networks.reallyRemove} onClick={onRemove} />
      )}
      {onRemove && (
        <Button
          class={isAsking ? "" : "quiet"}
          {...(isAsking ? {} : { icon: "bin", iconOnly: true })}
          label={isAsking ? t.networks.keep : t.networks.remove(name)}
          onClick={() => setAsking(!isAsking)}
        />
      )}
    </div>
  );
}

/** Without `done`, a share from 0 to 1, the bar only shows that something goes on. */
export function Working({ label, text, done }: { label: string; text: string; done?: number }) {
  return (
    <span class="network-words">
      {done === undefined && <progress aria-label={label} />}
      {done !== undefined && <progress aria-label={label} value={done} />}
      <span class="muted small">{text}</span>
    </span>
  );
}

function Downloading({ name, bytes, total, checking }: NetworkDownload) {
  const label = t.networks.progress(name);
  if (checking) return <Working label={label} text={t.networks.checking} />;
  if (bytes === 0) return <Working label={label} text={t.networks.connecting} />;
  const done = total ? bytes / total : undefined;
  return <Working label={label} text={t.networks.soFar(bytes, total)} done={done} />;
}

interface OfferedProps {
  offer: OfferedNetwork;
  download: NetworkDownload | null;
  /** Some download is running. */
  mustWait: boolean;
  onDownload(): void;
  onCancel(): void;
}

export function OfferedRow({ offer, download, mustWait, onDownload, onCancel }: OfferedProps) {
  const { name, megabytes, recommended, downloaded } = offer;
  const running = download?.failure === null && download;
  return (
    <section class="network" aria-label={name}>
      <div class="network-words">
        <strong>
          {name} {recommended && <span class="badge">{t.networks.recommended}</span>}
        </strong>
        {running ? (
          <Downloading {...running} />
        ) : (
          <span class="muted small">{t.networks[recommended ? "quick" : "slow"](megabytes)}</span>
        )}
        {download?.failure && (
          <span class="problem small" role="alert">
            {download.failure}
          </span>
        )}
      </div>
      {running ? (
        <Button label={t.common.cancel} onClick={onCancel} />
      ) : (
        <Button
          class={recommended ? "primary" : ""}
          label={downloaded > 0 ? t.networks.resume : t.networks.download}
          disabled={mustWait}
          onClick={onDownload}
        />
      )}
    </section>
  );
}
