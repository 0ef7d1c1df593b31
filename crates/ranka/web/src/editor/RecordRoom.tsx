import type { ReadonlySignal } from "@preact/signals";
import type { GameView } from "../api/generated";
import type { Session } from "../game/session";
import { onDemand } from "../shell/onDemand";
import { t } from "../strings";
import { StudyPanel } from "../study/StudyPanel";
import { Button } from "../ui/Button";
import type { Outbox } from "./outbox";
import { useOutbox } from "./outboxes";

const Presentation = onDemand(async () => (await import("./Presentation")).Presentation);

function Unsaved({ outbox }: { outbox: Outbox }) {
  const why = outbox.heldUp.value;
  return (
    <>
      {why && (
        <p class="warnings" role="alert" title={why}>
          {t.editor.heldUp}
        </p>
      )}
      {outbox.rescued.value.map((text) => (
        <div key={text} class="warnings rescued" role="alert">
          <p>{t.editor.rescued}</p>
          <textarea readOnly rows={2} aria-label={t.editor.rescuedText} value={text} />
          <Button label={t.editor.discard} onClick={() => outbox.dismiss(text)} />
        </div>
      ))}
    </>
  );
}

/** The study room of a record, which may be edited and presented. */
export function RecordRoom({
  session,
  view,
}: {
  session: Session;
  view: ReadonlySignal<GameView>;
}) {
  const outbox = useOutbox(view);
  const game = outbox.game.value;
  const presentation = game.record?.presentation;
  return (
    <StudyPanel
      game={game}
      outbox={outbox}
      banner={(study) => (
        <>
          {presentation && <Presentation {...{ session, game, study, presentation }} />}
          <Unsaved outbox={outbox} />
        </>
      )}
    />
  );
}
