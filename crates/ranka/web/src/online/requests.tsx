/** What one player asks of the other, and what is left to one who gets no answer. */
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { client } from "../api";
import type { Action, Claim, GameView } from "../api/generated";
import { timeText } from "../clock/face";
import { now } from "../clock/now";
import { useTick } from "../clock/ticking";
import { other, ownColour } from "../game/seats";
import type { Session } from "../game/session";
import { me } from "../people/me";
import { say } from "../shell/announcer";
import { notifyError } from "../shell/notices";
import { Link } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import type { Doings } from "./OnlineGame";
import { opponentName } from "./wants";

/** While both have the game open, a claim is not spoken of until it is this near. */
const NEAR_CLAIM_MS = 120_000;

interface Props {
  session: Session;
  game: GameView;
  doings: Doings;
}

function Request({
  text,
  sent,
  children,
}: {
  text: string;
  sent?: boolean;
  children?: ComponentChildren;
}) {
  useEffect(() => say(text), [text]);
  return (
    <div class={`request ${sent ? "sent" : ""}`}>
      <p>{text}</p>
      {children && <div class="button-row">{children}</div>}
    </div>
  );
}

function Answer(props: { session: Session; label: string; action: Action; class?: string }) {
  const { session, action, ...look } = props;
  return <Button {...look} onClick={() => session.act(action)} />;
}

function Withdraw({ session, doings, action }: Omit<Props, "game"> & { action: Action }) {
  function withdraw() {
    doings.isWithdrawing = true;
    void session.act(action);
  }
  return <Button class="withdraw" label={t.asks.withdraw} onClick={withdraw} />;
}

export function UndoRequest({ session, game, doings }: Props) {
  const own = ownColour(game);
  if (!own || !game.undoAskedBy) return null;
  const decline: Action = { type: "decline-undo" };
  return game.undoAskedBy === own ? (
    <Request sent text={t.asks.undoSent}>
      <Withdraw session={session} doings={doings} action={decline} />
    </Request>
  ) : (
    <Request text={t.asks.undo(opponentName(game))}>
      <Answer session={session} label={t.asks.decline} action={decline} />
      <Answer
        session={session}
        label={t.asks.allow}
        action={{ type: "allow-undo" }}
        class="primary"
      />
    </Request>
  );
}

const rematch = ({ id }: GameView) => client.rematch(id).catch(notifyError);

export function RematchRequest({ session, game, doings }: Props) {
  const [own, asker] = [ownColour(game), game.online?.rematchAskedBy];
  if (!own || !asker) return null;
  const decline: Action = { type: "decline-rematch" };
  return asker === own ? (
    <Request sent text={t.asks.rematchSent}>
      <Withdraw session={session} doings={doings} action={decline} />
    </Request>
  ) : (
    <Request text={t.asks.rematchAsked(opponentName(game))}>
      <Answer session={session} label={t.asks.decline} action={decline} />
      <Button class="primary" label={t.asks.agree} onClick={() => rematch(game)} />
    </Request>
  );
}

export function RematchButton({ game }: Props) {
  const { online } = game;
  if (online?.rematch) {
    return (
      <Link to={gamePath(online.rematch)} class="button primary">
        {t.asks.toRematch}
      </Link>
    );
  }
  if (!ownColour(game) || me.value?.removed) return null;
  const isAsked = !!online?.rematchAskedBy;
  return (
    <Button
      class="primary"
      label={t.asks.rematch}
      disabled={isAsked}
      onClick={() => rematch(game)}
    />
  );
}

function claimLabel({ result: { reason } }: Claim): string {
  return reason === "void" || reason === "forfeit" ? t.claim[reason] : t.claim.count;
}

export function ClaimNote({ session, game }: Props) {
  const [own, timed] = [ownColour(game), session.timed.value];
  const claim = own && timed?.game.online?.claim;
  const left = claim ? claim.inMs - (now() - timed.at) : null;
  useTick(left);
  if (!claim || left === null) return null;
  const name = opponentName(game);
  const isOurs = claim.by === own;
  if (left <= 0) {
    return (
      <Request text={(isOurs ? t.claim.now : t.claim.againstNow)(name)}>
        {isOurs && (
          <Answer
            session={session}
            label={claimLabel(claim)}
            action={{ type: "claim" }}
            class="primary"
          />
        )}
      </Request>
    );
  }
  const isAway = session.presence.value?.[other(own)] === false;
  if (left > NEAR_CLAIM_MS && !(isOurs && isAway)) return null;
  return (
    <p class="warnings">{(isOurs ? t.claim.soon : t.claim.againstSoon)(name, timeText(left))}</p>
  );
}
