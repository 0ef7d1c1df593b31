import { useEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { NeuralNetworks } from "../api/generated";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { BUILT_IN, change, networks, refresh } from "./networks";
import { KeptRow, OfferedRow, Working } from "./rows";
import "./networks.css";

const POLL_MS = 300;

function AddButton({ disabled, onAdd }: { disabled: boolean; onAdd(file: File): void }) {
  const picker = useRef<HTMLInputElement>(null);
  function picked(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) onAdd(file);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
  }
  return (
    <>
      <Button
        icon="upload"
        label={t.networks.add}
        disabled={disabled}
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        hidden
        aria-label={t.networks.file}
        onChange={(event) => picked(event.currentTarget)}
      />
    </>
  );
}

function usePolling(isOn: boolean) {
  useEffect(() => {
    let isWanted = isOn;
    async function poll() {
      while (isWanted) {
        // A server that is away for a moment is asked again.
        await refresh().catch(() => {});
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    void poll();
    return () => {
      isWanted = false;
    };
  }, [isOn]);
}

export function NetworksDialog({ onClose }: { onClose(): void }) {
  const [problem, setProblem] = useState<string | null>(null);
  const [choosing, setChoosing] = useState<string | null>(null);
  const [upload, setUpload] = useState<{ name: string; abort: AbortController } | null>(null);
  const shown = networks.value;
  const isDownloading = shown?.download?.failure === null;
  usePolling(isDownloading);
  if (!shown) return null;

  function attempt(request: Promise<NeuralNetworks>, signal?: AbortSignal) {
    setProblem(null);
    return change(request).catch((error) => signal?.aborted || setProblem(describeError(error)));
  }
  async function choose(name: string) {
    setChoosing(name);
    await attempt(client.chooseNetwork(name));
    setChoosing((latest) => (latest === name ? null : latest));
  }
  async function add(file: File) {
    const abort = new AbortController();
    setUpload({ name: file.name, abort });
    await attempt(client.addNetwork(file, abort.signal), abort.signal);
    setUpload(null);
  }
  const rowOf = (name: string) => ({
    name,
    isChosen: name === (choosing ?? shown.inUse),
    onChoose: () => choose(name),
  });
  const trouble = problem ?? shown.problem;
  return (
    <Dialog title={t.networks.title} onClose={onClose}>
      <p class="muted small">{t.networks.purpose}</p>
      <fieldset class="field networks">
        <legend>{t.networks.kept}</legend>
        <KeptRow {...rowOf(BUILT_IN)} name={t.networks.builtIn} detail={t.networks.builtInDetail} />
        {shown.kept.map(({ name, bytes }) => (
          <KeptRow
            key={name}
            {...rowOf(name)}
            detail={name === choosing ? t.networks.checking : t.networks.size(bytes)}
            onRemove={() => attempt(client.removeNetwork(name))}
          />
        ))}
      </fieldset>
      {trouble && (
        <p class="problem" role="alert">
          {trouble}
        </p>
      )}
      {shown.offered.length > 0 && (
        <fieldset class="field networks">
          <legend>{t.networks.offered}</legend>
          {shown.offered.map((offer) => (
            <OfferedRow
              key={offer.name}
              offer={offer}
              download={shown.download?.name === offer.name ? shown.download : null}
              mustWait={isDownloading}
              onDownload={() => attempt(client.downloadNetwork(offer.name))}
              onCancel={() => attempt(client.cancelDownload(offer.name))}
            />
          ))}
        </fieldset>
      )}
      {upload && (
        <div class="network">
          <Working label={t.networks.adding(upload.name)} text={t.networks.adding(upload.name)} />
          <Button label={t.common.cancel} onClick={() => upload.abort.abort()} />
        </div>
      )}
      <AddButton disabled={upload !== null} onAdd={add} />
    </Dialog>
  );
}
