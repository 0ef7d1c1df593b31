/** Addresses for other devices: a spectator's, and a phone's that is to be the camera. */
import type { ComponentChildren } from "preact";
import { useCallback, useId, useRef, useState } from "preact/hooks";
import { client } from "../api";
import type { Links, QrCode } from "../api/generated";
import { openDialog } from "../shell/dialogs";
import { Trouble, useLoaded } from "../shell/loading";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { reachOf } from "./reach";
import "./links.css";

function WithLinks(props: { path: string; children(links: Links): ComponentChildren }) {
  const links = useLoaded(useCallback(() => client.links(props.path), [props.path]));
  if (links.value) return <div class="link-notes">{props.children(links.value)}</div>;
  return links.waiting ? <p class="muted">{t.common.loading}</p> : <Trouble with={links} />;
}

function Code({ qr: { size, path } }: { qr: QrCode }) {
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.links.code}>
      <path d={path} />
    </svg>
  );
}

function Address({ url }: { url: string }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setCopied(true);
    } catch {
      // A page on plain http has no clipboard API.
      setCopied(document.execCommand("copy"));
    }
  }
  return (
    <div class="address">
      <label for={id} class="unseen">
        {t.links.address}
      </label>
      <input ref={input} id={id} type="text" readOnly value={url} />
      <Button label={copied ? t.links.copied : t.links.copy} onClick={copy} />
    </div>
  );
}

function Restart({ why }: { why: string }) {
  return (
    <>
      <p>{why}</p>
      <code>{t.links.command}</code>
    </>
  );
}

/** Shows the spectators' link to a game, and says who can reach it. */
export function share(id: string): void {
  const path = gamePath(id);
  function notes({ share }: Links) {
    const url = share?.url ?? location.origin + path;
    const reach = reachOf(url);
    return (
      <>
        {share && <Code qr={share.qr} />}
        <Address url={url} />
        {reach === "computer" ? (
          <Restart why={t.links.reach[reach]} />
        ) : (
          <p>{t.links.reach[reach]}</p>
        )}
      </>
    );
  }
  openDialog((onClose) => (
    <Dialog title={t.links.shareTitle} onClose={onClose}>
      <WithLinks path={path}>{notes}</WithLinks>
    </Dialog>
  ));
}

/** For a phone to scan from this screen. */
export function PhoneLink({ path }: { path: string }) {
  const notes = ({ camera }: Links) =>
    camera ? (
      <>
        <p>{t.links.scan}</p>
        <Code qr={camera.qr} />
        {new URL(camera.url).searchParams.has("key") && <p class="warnings">{t.links.private}</p>}
        <p class="muted small">{t.links.warning}</p>
      </>
    ) : (
      <Restart why={t.links.noPhone} />
    );
  return <WithLinks path={path}>{notes}</WithLinks>;
}

/** For a page that came by plain http, and so has no camera. */
export function SecureLink({ path }: { path: string }) {
  const notes = ({ camera }: Links) =>
    camera ? (
      <>
        <a class="button primary" href={camera.url}>
          {t.links.secure}
        </a>
        <p class="muted small">{t.links.warning}</p>
      </>
    ) : (
      <Restart why={t.links.noPhone} />
    );
  return <WithLinks path={path}>{notes}</WithLinks>;
}
