import { useCallback, useState } from "preact/hooks";
import { client } from "../api";
import { Address, Code, Reach, WithLinks } from "../links/links";
import { me } from "../people/me";
import { Trouble, useLoaded } from "../shell/loading";
import { ME_PATH } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";

function Shown() {
  const loaded = useLoaded(useCallback(() => client.privateLink(), []));
  const { value } = loaded;
  return (
    <>
      <p class="warnings">{me.value?.host ? t.you.hostLinkWarning : t.you.linkWarning}</p>
      <Trouble with={loaded} />
      {value && (
        <WithLinks path={ME_PATH} onSwitched={loaded.retry}>
          {(_, network) => (
            <>
              <Address url={value.link.url} />
              <Reach of={value} />
              {network}
              {value.reach !== "machine" && <Code qr={value.link.qr} />}
            </>
          )}
        </WithLinks>
      )}
    </>
  );
}

/** The link that carries one's games to another browser. It is not even fetched until asked for. */
export function PrivateLink() {
  const [isShown, setShown] = useState(false);
  return (
    <>
      <Button
        label={isShown ? t.you.hideLink : t.you.showLink}
        onClick={() => setShown(!isShown)}
      />
      {isShown && <Shown />}
    </>
  );
}
