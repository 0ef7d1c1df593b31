/** What the host can remove. Each deed is confirmed, and the buttons show to nobody else. */
import { client } from "../api";
import type { ChatMessage, PersonView } from "../api/generated";
import { personText } from "../game/wording";
import { me } from "../people/me";
import { openDialog } from "../shell/dialogs";
import { notify } from "../shell/notices";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

type Game = { id: string; title: string };
type Deed = readonly [label: string, begin: () => void];

function confirm(title: string, detail: string, remove: () => Promise<unknown>) {
  openDialog((onClose) => (
    <Dialog
      key={title}
      danger
      title={title}
      confirm={t.host.remove}
      onConfirm={remove}
      onClose={onClose}
    >
      <p>{detail}</p>
    </Dialog>
  ));
}

export function removeGuest({ handle, name }: PersonView, then?: () => void): void {
  confirm(t.host.guestTitle(name), t.host.guestDetail, async () => {
    await client.setRemoved(handle, true);
    notify(t.host.guestRemoved(name));
    then?.();
  });
}

function guestDeeds(people: readonly PersonView[], then?: () => void): Deed[] {
  const guests = people.filter(({ handle }) => handle !== me.peek()?.person.handle);
  return guests.map((guest) => [t.host.guest(personText(guest)), () => removeGuest(guest, then)]);
}

function Tools({ label, deeds }: { label: string; deeds(): Deed[] }) {
  if (!me.value?.host) return null;
  function choose() {
    openDialog((onClose) => (
      <Dialog title={t.host.tools} onClose={onClose}>
        {deeds().map(([label, begin]) => (
          <Button key={begin} label={label} onClick={begin} />
        ))}
      </Dialog>
    ));
  }
  return <Button iconOnly class="quiet host-tools" icon="shield" label={label} onClick={choose} />;
}

interface GameProps {
  game: Game;
  people: readonly PersonView[];
  label?: string;
  onRemoved?(): void;
}

export function HostButton({ game, people, label = t.host.tools, onRemoved }: GameProps) {
  const removeGame = () =>
    confirm(t.host.gameTitle, t.host.gameDetail(game.title), async () => {
      await client.removeForEveryone(game.id);
      onRemoved?.();
    });
  return (
    <Tools
      label={label}
      deeds={() => [[t.host.game, removeGame], ...guestDeeds(people, onRemoved)]}
    />
  );
}

export function MessageButton({ id, message }: { id: string; message: ChatMessage }) {
  const { from, text, seq } = message;
  const removeMessage = () =>
    confirm(t.host.messageTitle, t.host.messageDetail(from.name, text), () =>
      client.removeMessage(id, seq),
    );
  return (
    <Tools
      label={t.host.aboutMessage(from.name)}
      deeds={() => [[t.host.message, removeMessage], ...guestDeeds([from])]}
    />
  );
}
