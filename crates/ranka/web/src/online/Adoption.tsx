import { useCallback, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError } from "../api/errors";
import { personText } from "../game/wording";
import { loadMe, me } from "../people/me";
import { Trouble, useLoaded } from "../shell/loading";
import { notify, notifyError } from "../shell/notices";
import { redirect } from "../shell/router";
import { GAMES_PATH } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { PrivateLink } from "./PrivateLink";

function unlessUnknown(error: unknown): null {
  if (error instanceof ClientError && error.code === "not-found") return null;
  throw error;
}

async function lookInto(secret: string) {
  const [holder, present, { games }] = await Promise.all([
    client.holderOf(secret).catch(unlessUnknown),
    loadMe(),
    client.library(),
  ]);
  return { holder, present, games: games.length };
}

/** Asks before a private link makes this browser somebody else's. */
export function Adoption({ secret, onDone }: { secret: string; onDone(): void }) {
  const loaded = useLoaded(useCallback(() => lookInto(secret), [secret]));
  const [busy, setBusy] = useState(false);
  if (!loaded.value) {
    return (
      <div class="panel-body listing">
        {loaded.waiting ? <p class="muted">{t.common.loading}</p> : <Trouble with={loaded} />}
      </div>
    );
  }
  const { holder, present, games } = loaded.value;
  if (!holder || holder.person.handle === present.person.handle) {
    return (
      <div class="panel-body listing">
        <h1>{t.adopt.title}</h1>
        <p>{holder ? t.adopt.already : t.adopt.unknown}</p>
        <Button label={t.adopt.confirm} onClick={onDone} />
      </div>
    );
  }

  async function adopt() {
    setBusy(true);
    try {
      me.value = await client.adopt(secret);
      redirect(GAMES_PATH);
      notify(t.adopt.done(me.value.person.name));
    } catch (error) {
      notifyError(error);
      setBusy(false);
    }
  }

  return (
    <>
      <div class="panel-body listing">
        <h1>{t.adopt.heading(personText(holder.person))}</h1>
        <p>{holder.host ? t.adopt.hostDetail : t.adopt.detail}</p>
        {/* A browser that becomes the host's keeps the games that it had. */}
        {games > 0 && !holder.host && (
          <>
            <p class="warnings">{t.adopt.ownGames(games, present.person.name)}</p>
            <PrivateLink />
          </>
        )}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          <Button label={t.adopt.refuse} onClick={onDone} />
          <Button class="primary" label={t.adopt.confirm} disabled={busy} onClick={adopt} />
        </div>
      </div>
    </>
  );
}
