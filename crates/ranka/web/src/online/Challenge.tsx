/** A game that nobody has joined, as its maker and as a visitor see it. */
import { signal } from "@preact/signals";
import { useCallback, useMemo, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import type { GameView, Offer, OnlineView } from "../api/generated";
import { useBoard } from "../board/stage";
import { controlText } from "../clock/face";
import { StatusLines } from "../game/PlayPanel";
import { positionOf } from "../game/playBoard";
import { boardNameText, personText } from "../game/wording";
import { confirmRemoval } from "../library/GameTools";
import { SharedLink } from "../links/links";
import { loadMe, me } from "../people/me";
import { ProfileFields, useProfile } from "../people/profile";
import { RemovedNote } from "../people/RemovedNote";
import { Trouble, useLoaded } from "../shell/loading";
import { notify } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { HostButton } from "./moderation";
import type { Doings } from "./OnlineGame";

interface Props {
  game: GameView;
  online: OnlineView;
  doings: Doings;
}

function usePreview(game: GameView) {
  useBoard(useMemo(() => ({ state: signal(positionOf(game)) }), [game]));
}

/** With no `offer`, the colours, handicap and komi are still to be settled. */
function Terms({ game, online, offer }: Omit<Props, "doings"> & { offer?: Offer }) {
  const words = t.challenge;
  const { rules, goal, clock, aids } = online.terms;
  const open = online.terms.byRank ? words.fromRanks : t.common.loading;
  const scoring = goal === "capture" ? t.game.captureGo : offer && t.game.komi(offer.komi);
  const stones = t.newGame.handicapOption(offer?.handicap ?? 0);
  const isFree = game.placement === "free" && offer?.handicap === game.handicap;
  const rows: Record<keyof typeof words.terms, string> = {
    board: boardNameText(game.board),
    colour: !offer
      ? open
      : offer.colour === "random"
        ? words.eitherColour
        : t.colours[offer.colour],
    handicap: offer ? (isFree ? words.placedFreely(stones) : stones) : open,
    rules: [rules && t.rules[rules], scoring].filter(Boolean).join(" · "),
    clock: clock ? controlText(clock) : words.noClock,
    aids: aids ? words.aidsOn : words.aidsOff,
    watchers: online.listed ? words.public : words.private,
  };
  return (
    <dl class="terms">
      {(Object.keys(rows) as (keyof typeof rows)[]).map((name) => (
        <div key={name}>
          <dt>{words.terms[name]}</dt>
          <dd>{rows[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Challenge({ game, online }: Props) {
  usePreview(game);
  const { terms, listed } = online;
  const withdraw = () => confirmRemoval(game.id, game.title, "withdraw", () => navigate("/"));
  return (
    <>
      <div class="panel-body listing challenge">
        <h1 class="unseen">{game.title}</h1>
        <StatusLines
          headline={t.status.waiting}
          detail={listed ? t.challenge.sendOrWait : t.challenge.send}
          mood="waiting"
        />
        <SharedLink path={gamePath(game.id)} />
        <Terms game={game} online={online} offer={terms.byRank ? undefined : terms} />
      </div>
      <div class="panel-foot">
        <Button label={t.challenge.withdraw} onClick={withdraw} />
      </div>
    </>
  );
}

export function Invitation({ game, online, doings }: Props) {
  usePreview(game);
  const { id } = game;
  const { challenger, byRank } = online.terms;
  const profile = useProfile();
  const { rank } = profile;
  const offer = useLoaded(useCallback(() => client.offer(id, rank), [id, rank]));
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function accept(event: Event) {
    event.preventDefault();
    setBusy(true);
    doings.isJoining = true;
    try {
      await profile.save();
      await client.join(id);
    } catch (error) {
      doings.isJoining = false;
      setBusy(false);
      const code = error instanceof ClientError && error.code;
      if (code === "seat-taken") notify(t.challenge.taken);
      else if (code === "removed") await loadMe();
      else setProblem(describeError(error));
    }
  }

  const asksProfile = profile.lacks("name") || (byRank && profile.lacks("rank"));
  const isRemoved = me.value?.removed;
  return (
    <>
      <div class="panel-body listing challenge">
        <div class="invites">
          <h1>{t.challenge.invites(personText(challenger))}</h1>
          <HostButton game={game} people={[challenger]} />
        </div>
        <RemovedNote />
        <Terms game={game} online={online} offer={offer.value} />
        <Trouble with={offer} />
      </div>
      <form class="panel-foot" onSubmit={accept}>
        {asksProfile && <ProfileFields profile={profile} />}
        {me.value && (
          <p class="muted small">
            {!asksProfile
              ? t.challenge.playingAs(personText(profile))
              : byRank && challenger.rank && !rank
                ? t.challenge.unranked
                : t.challenge.privacy}
          </p>
        )}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {/* What is accepted must be what is shown, which follows the rank. */}
        <button
          type="submit"
          class="button primary large"
          disabled={busy || isRemoved || offer.waiting}
        >
          {t.challenge.accept}
        </button>
      </form>
    </>
  );
}
