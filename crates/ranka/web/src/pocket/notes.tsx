/** What the offline app says of itself. */
import { useEffect } from "preact/hooks";
import { useShowcase } from "../home/showcase";
import { notify } from "../shell/notices";
import { Link, usePageTitle } from "../shell/router";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { applyUpdate, readiness, update } from "./installing";
import { isKeptForGood, lookUpKeeping } from "./persistence";

type Need = keyof typeof t.pocket.needs;

export function NeedsServer({ what }: { what: Need }) {
  return (
    <>
      <p class="warnings">{t.pocket.needs[what]}</p>
      <p class="muted small">{t.pocket.getServer}</p>
    </>
  );
}

export function NeedsServerScreen({ what }: { what: Need }) {
  useShowcase();
  usePageTitle(t.pocket.heading);
  return (
    <div class="panel-body">
      <h1>{t.pocket.heading}</h1>
      <NeedsServer what={what} />
      <Link to="/" class="button">
        {t.pocket.back}
      </Link>
    </div>
  );
}

/** On the first screen alone, so that it is never offered during a game. */
export function UpdateOffer() {
  const worker = update.value;
  if (!worker) return null;
  const apply = async () => (await applyUpdate(worker)) || notify(t.pocket.otherWindows);
  return <Button icon="download" label={t.pocket.update} onClick={apply} />;
}

export const ReadinessNote = () => <p class="muted small">{t.pocket.readiness[readiness.value]}</p>;

export function KeepingNote() {
  useEffect(lookUpKeeping, []);
  return <p class="muted small">{isKeptForGood.value ? t.pocket.kept : t.pocket.mayBeCleared}</p>;
}
