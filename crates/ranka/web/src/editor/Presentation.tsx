import { useEffect, useRef } from "preact/hooks";
import { client } from "../api";
import type { PresentationView } from "../api/generated";
import type { Session } from "../game/session";
import { personText } from "../game/wording";
import { useMe } from "../people/me";
import { ProfileFields, useProfile } from "../people/profile";
import { openDialog } from "../shell/dialogs";
import { notify, notifyError } from "../shell/notices";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useFollowing } from "./following";
import { isInControl } from "./outboxes";
import { invite, present } from "./presenting";
import "./editor.css";

function AskDialog({ id, onClose }: { id: string; onClose(): void }) {
  const profile = useProfile();
  async function ask() {
    await profile.save();
    await client.present(id, { type: "ask" });
  }
  return (
    <Dialog
      title={t.presenting.ask}
      confirm={t.presenting.askShort}
      onConfirm={ask}
      onClose={onClose}
    >
      <p>{t.presenting.askDetail}</p>
      <ProfileFields profile={profile} />
    </Dialog>
  );
}

interface Props extends DeskProps {
  session: Session;
  presentation: PresentationView;
}

/** The strip that says who is giving the review, and what each person can do about it. */
export function Presentation({ session, game, study, presentation }: Props) {
  const { id, you } = game;
  const { controller, asking } = presentation;
  const person = useMe()?.person;
  const leads = isInControl(game);
  const { isAway, rejoin } = useFollowing(session, { game, study }, leads);
  const led = useRef(leads);
  useEffect(() => {
    if (leads && !led.current && !you.owner) notify(t.presenting.yours);
    led.current = leads;
  }, [leads, you.owner]);

  const words = t.presenting;
  const others = Math.max(0, (session.presence.value?.spectators ?? 1) - 1);
  const hasAsked = asking.some(({ handle }) => handle === person?.handle);
  const name = controller?.name;
  const ask = () =>
    person?.name
      ? present(id, { type: "ask" })
      : openDialog((close) => <AskDialog id={id} onClose={close} />);
  return (
    <section class="presentation" aria-label={words.label}>
      <div>
        <p class="live" aria-live="polite">
          {leads ? words.leading(others) : isAway ? words.away : words.following(name)}
        </p>
        {isAway && <Button class="primary" label={words.rejoin} onClick={rejoin} />}
        {controller && (you.owner || leads) && (
          <Button
            label={you.owner ? words.takeBack : words.giveBack}
            onClick={() => present(id, { type: "take-back" })}
          />
        )}
        {you.owner && !controller && (
          <>
            <Button label={words.invite} onClick={() => invite(id).catch(notifyError)} />
            <Button label={words.stop} onClick={() => present(id, { type: "stop" })} />
          </>
        )}
        {!you.owner && !leads && !isAway && (
          <Button label={hasAsked ? words.asked : words.ask} disabled={hasAsked} onClick={ask} />
        )}
      </div>
      {you.owner &&
        asking.map((asker) => (
          <div key={asker.handle}>
            <p aria-live="polite">{words.asks(personText(asker))}</p>
            <Button
              label={words.hand}
              onClick={() => present(id, { type: "hand", to: asker.handle })}
            />
          </div>
        ))}
    </section>
  );
}
