import { useLayoutEffect, useState } from "preact/hooks";
import { describeError } from "../api/errors";
import { useShowcase } from "../home/showcase";
import { Places } from "../library/Places";
import { me } from "../people/me";
import { ProfileFields, useProfile } from "../people/profile";
import { RemovedNote } from "../people/RemovedNote";
import { notify } from "../shell/notices";
import { Link, usePageTitle } from "../shell/router";
import { GUESTS_PATH } from "../shell/routes";
import { t } from "../strings";
import { Adoption } from "./Adoption";
import { PrivateLink } from "./PrivateLink";

/** The secret of a private link that was opened, which is taken out of the address at once. */
function useSecret() {
  const [secret, setSecret] = useState<string | null>(null);
  useLayoutEffect(() => {
    function take() {
      if (location.hash.length < 2) return;
      setSecret(location.hash.slice(1));
      history.replaceState(null, "", location.pathname);
    }
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  return { secret, forget: () => setSecret(null) };
}

function ProfileForm() {
  const profile = useProfile();
  const [problem, setProblem] = useState<string | null>(null);
  function save(event: Event) {
    event.preventDefault();
    setProblem(null);
    profile.save().then(
      () => notify(t.you.saved),
      (error) => setProblem(describeError(error)),
    );
  }
  return (
    <form class="part" onSubmit={save}>
      <p class="muted small">{t.you.about}</p>
      <ProfileFields profile={profile} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <button type="submit" class="button primary">
        {t.you.save}
      </button>
    </form>
  );
}

export function YouScreen() {
  useShowcase();
  usePageTitle(t.places.me);
  const { secret, forget } = useSecret();
  if (secret) return <Adoption key={secret} secret={secret} onDone={forget} />;
  return (
    <div class="panel-body listing">
      <Places here="me" />
      <RemovedNote />
      <ProfileForm />
      {me.value?.person.handle && (
        <section class="part">
          <h2>{t.you.device}</h2>
          <p class="muted small">{t.you.deviceDetail}</p>
          <PrivateLink />
        </section>
      )}
      {me.value?.host && (
        <section class="part">
          <h2>{t.you.hosting}</h2>
          <p class="muted small">{t.you.hostingDetail}</p>
          <Link to={GUESTS_PATH} class="button">
            {t.host.guests}
          </Link>
        </section>
      )}
    </div>
  );
}
