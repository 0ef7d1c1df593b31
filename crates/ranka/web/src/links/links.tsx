/** Addresses for other devices: an opponent's, a spectator's, and a phone's that is the camera. */

import type { ComponentChildren } from "preact";
import { useCallback, useId, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { Links, QrCode } from "../api/generated";
import { NeedsServer } from "../pocket/notes";
import { openDialog } from "../shell/dialogs";
import { IS_POCKET } from "../shell/edition";
import { Trouble, useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Switch } from "../ui/fields";
import "./links.css";

function NetworkSwitch({ links, onSwitched }: { links: Links; onSwitched(): void }) {
  const [wanted, setWanted] = useState<{ lan: boolean; over: Links } | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  function turn(lan: boolean) {
    setWanted({ lan, over: links });
    setProblem(null);
    client.serveNetwork(lan).then(onSwitched, (error) => {
      setWanted(null);
      setProblem(describeError(error));
    });
  }
  const isOn = wanted?.over === links ? wanted.lan : links.reach === "network";
  return (
    <>
      <Switch label={t.links.network} checked={isOn} onChange={turn} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

interface LinksProps {
  path: string;
  /** `network` lets the host open or close the local network, or else says how that is done. */
  children(links: Links, network: ComponentChildren): ComponentChildren;
  onSwitched?(): void;
}

export function WithLinks({ path, children, onSwitched }: LinksProps) {
  const loaded = useLoaded(useCallback(() => client.links(path), [path]));
  const links = loaded.value;
  if (loaded.error !== undefined) return <Trouble with={loaded} />;
  if (!links) return <p class="muted">{t.common.loading}</p>;
  function switched() {
    loaded.retry();
    onSwitched?.();
  }
  const network = links.canSwitch ? (
    <NetworkSwitch links={links} onSwitched={switched} />
  ) : (
    links.reach === "machine" && <Restart />
  );
  return <div class="link-notes">{children(links, network)}</div>;
}

export function Code({ qr: { size, path } }: { qr: QrCode }) {
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.links.code}>
      <path d={path} />
    </svg>
  );
}

export function Address({ url }: { url: string }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setCopied(url);
    } catch {
      // A page on plain http has no clipboard API.
      if (document.execCommand("copy")) setCopied(url);
    }
  }
  // Closing the system's sheet without sending counts as a failure.
  const send = () => navigator.share({ url }).catch(() => {});
  return (
    <div class="address">
      <label for={id} class="unseen">
        {t.links.address}
      </label>
      <input
        ref={input}
        id={id}
        type="text"
        readOnly
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button label={copied === url ? t.links.copied : t.links.copy} onClick={copy} />
      {"share" in navigator && <Button iconOnly icon="share" label={t.links.send} onClick={send} />}
    </div>
  );
}

function Restart() {
  return (
    <>
      <p class="muted small">{t.links.restart}</p>
      <code>{t.links.command}</code>
    </>
  );
}

export function Reach({ of: { reach } }: { of: Pick<Links, "reach"> }) {
  return (
    <p class={reach === "machine" ? "warnings" : "muted small"} aria-live="polite">
      {t.links.reach[reach]}
    </p>
  );
}

/** The link to one of the page's paths, with its code and who can reach it. */
export function SharedLink({ path }: { path: string }) {
  const notes = (links: Links, network: ComponentChildren) => (
    <>
      <Address url={links.share?.url ?? location.origin + path} />
      <Reach of={links} />
      {network}
      {links.share && <Code qr={links.share.qr} />}
    </>
  );
  return <WithLinks path={path}>{notes}</WithLinks>;
}

export function share(
  path: string,
  purpose: keyof typeof t.links.purposes,
  more?: ComponentChildren,
): void {
  openDialog((onClose) => (
    <Dialog key={purpose} title={t.links.titles[purpose]} onClose={onClose}>
      {IS_POCKET ? (
        <NeedsServer what="link" />
      ) : (
        <>
          <p>{t.links.purposes[purpose]}</p>
          {more}
          <SharedLink path={path} />
        </>
      )}
    </Dialog>
  ));
}

function NoPhone({ links, network }: { links: Links; network: ComponentChildren }) {
  return (
    <>
      <p>{t.links.noPhone}</p>
      {links.canSwitch ? network : <Restart />}
    </>
  );
}

/** A public address has a certificate that browsers trust. */
const Warning = ({ links }: { links: Links }) =>
  links.reach === "public" ? null : <p class="muted small">{t.links.warning}</p>;

/** For a phone to scan from this screen. */
export function PhoneLink({ path }: { path: string }) {
  const notes = (links: Links, network: ComponentChildren) =>
    links.camera ? (
      <>
        <p>{t.links.scan}</p>
        <Code qr={links.camera.qr} />
        {new URL(links.camera.url).searchParams.has("key") && (
          <p class="warnings">{t.links.private}</p>
        )}
        <Warning links={links} />
      </>
    ) : (
      <NoPhone links={links} network={network} />
    );
  return <WithLinks path={path}>{notes}</WithLinks>;
}

/** For a page that came by plain http, and so has no camera. */
export function SecureLink({ path }: { path: string }) {
  const notes = (links: Links, network: ComponentChildren) =>
    links.camera ? (
      <>
        <a class="button primary" href={links.camera.url}>
          {t.links.secure}
        </a>
        <Warning links={links} />
      </>
    ) : (
      <NoPhone links={links} network={network} />
    );
  return <WithLinks path={path}>{notes}</WithLinks>;
}
