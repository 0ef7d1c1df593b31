import { client } from "../api";
import type { Guest, PersonView } from "../api/generated";
import { personText } from "../game/wording";
import { useShowcase } from "../home/showcase";
import { openDialog } from "../shell/dialogs";
import { Trouble, useLoaded } from "../shell/loading";
import { usePageTitle } from "../shell/router";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { removeGuest } from "./moderation";

const dates = new Intl.DateTimeFormat(t.locale, { dateStyle: "medium", timeStyle: "short" });

const loadGuests = () => client.guests();

function readmit({ handle, name }: PersonView, then: () => void) {
  openDialog((onClose) => (
    <Dialog
      title={t.host.readmitTitle(name)}
      confirm={t.host.readmit}
      onConfirm={() => client.setRemoved(handle, false).then(then)}
      onClose={onClose}
    >
      <p>{t.host.readmitDetail}</p>
    </Dialog>
  ));
}

function Row({ guest, onChanged }: { guest: Guest; onChanged(): void }) {
  const { person, removed, createdAt } = guest;
  return (
    <li>
      <div class="game-link">
        <strong>{personText(person)}</strong>
        <span class={`small ${removed ? "problem" : "muted"}`}>
          {removed ? t.host.removed : t.host.since(dates.format(createdAt))}
        </span>
      </div>
      <button
        type="button"
        class="button quiet"
        aria-label={(removed ? t.host.readmitGuest : t.host.guest)(person.name)}
        onClick={() => (removed ? readmit : removeGuest)(person, onChanged)}
      >
        {removed ? t.host.readmit : t.host.remove}
      </button>
    </li>
  );
}

/** Everyone who has given a name, for the host. */
export function GuestsScreen() {
  useShowcase();
  usePageTitle(t.host.guests);
  const guests = useLoaded(loadGuests);
  return (
    <div class="panel-body listing">
      <h1>{t.host.guests}</h1>
      {!guests.value && guests.waiting && <p class="muted">{t.common.loading}</p>}
      <Trouble with={guests} />
      {guests.value?.length === 0 && <p class="muted">{t.host.noGuests}</p>}
      <ul class="games">
        {guests.value?.map((guest) => (
          <Row key={guest.person.handle} guest={guest} onChanged={guests.retry} />
        ))}
      </ul>
    </div>
  );
}
