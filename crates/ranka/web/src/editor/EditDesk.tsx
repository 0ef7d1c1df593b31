import { useMemo, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { openDialog } from "../shell/dialogs";
import { notifyError } from "../shell/notices";
import { t } from "../strings";
import { type DeskProps, useDeskSignal, useLayer } from "../study/desk";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { historyKeys, openBench } from "./bench";
import { chooseCopy, choosePaste, copyVariation } from "./clipboard";
import { InformationDialog } from "./InformationDialog";
import { openForEditing } from "./opening";
import type { Outbox } from "./outbox";
import { isInControl, outboxOf } from "./outboxes";
import { startPresenting } from "./presenting";
import { useShortcuts } from "./shortcuts";
import { Toolbox } from "./Toolbox";
import "./editor.css";

const LONGEST_COMMENT = 100_000;

const showKeys = () =>
  openDialog((close) => (
    <Dialog title={t.editor.keysTitle} onClose={close}>
      <dl class="keys">
        {t.editor.keys.map(([keys, deed]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{deed}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  ));

function Comment({ outbox, node }: { outbox: Outbox; node: number }) {
  return (
    <textarea
      aria-label={t.editor.comment}
      placeholder={t.editor.commentHint}
      maxLength={LONGEST_COMMENT}
      value={outbox.commentAt(outbox.resolve(node))}
      onInput={(event) => outbox.type(outbox.resolve(node), event.currentTarget.value)}
      onBlur={outbox.flush}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
    />
  );
}

function Editor({ game, study, outbox }: DeskProps & { outbox: Outbox }) {
  const desk = { game, study };
  const held = useDeskSignal(desk);
  const bench = useMemo(() => openBench(held, outbox), [held, outbox]);
  const writing = useRef<HTMLDivElement>(null);
  const inform = () => openDialog((close) => <InformationDialog outbox={outbox} onClose={close} />);
  useLayer(bench.layer);
  useShortcuts({
    keys: {
      ...historyKeys(bench),
      Delete: () => bench.perform("remove"),
      "Ctrl+Backspace": () => bench.perform("remove"),
      "Alt+ArrowUp": () => bench.perform("rise"),
      "Alt+ArrowDown": () => bench.perform("sink"),
      "Alt+Shift+ArrowUp": () => bench.perform("promote"),
      "Ctrl+i": inform,
      "[": () => bench.takeNext(-1),
      "]": () => bench.takeNext(1),
      Escape: () => bench.take("move"),
      ";": () => writing.current?.querySelector("textarea")?.focus(),
    },
    copy: () => copyVariation(desk),
    paste: (text) => choosePaste(desk, outbox, text),
  });
  return (
    <>
      <Toolbox bench={bench} />
      <div class="writing" ref={writing}>
        <Comment outbox={outbox} node={bench.id.value} />
        <p class="saved muted">
          {outbox.isSaved.value && <Icon name="tick" />}
          {outbox.isSaved.value ? t.editor.saved : t.editor.saving}
        </p>
      </div>
      <div class="errands">
        <Button class="quiet" label={t.editor.information.short} onClick={inform} />
        <Button class="quiet" label={t.editor.copy} onClick={() => chooseCopy(desk)} />
        <Button class="quiet" label={t.editor.paste} onClick={() => choosePaste(desk, outbox)} />
        {!game.record?.presentation && (
          <Button
            class="quiet"
            label={t.presenting.start}
            onClick={() => startPresenting(game.id).catch(notifyError)}
          />
        )}
        <Button class="quiet wide-only" label={t.editor.keysShort} onClick={showKeys} />
      </div>
    </>
  );
}

/** For a game that was played here, and for a record that someone else is in control of. */
function Copier({ game, study }: DeskProps) {
  const [isBusy, setBusy] = useState(false);
  useShortcuts({ keys: {}, copy: () => copyVariation({ game, study }) });
  function copy() {
    setBusy(true);
    client.copy(game.id, study.current.peek()).then(openForEditing, (error) => {
      setBusy(false);
      notifyError(error);
    });
  }
  const { played, presented, foreign } = t.editor.onlyCopy;
  const { record } = game;
  return (
    <>
      <p class="muted">{record ? (record.presentation ? presented : foreign) : played}</p>
      <div class="button-row halves">
        <Button
          class="primary"
          icon="pencil"
          label={t.editor.editCopy}
          disabled={isBusy}
          onClick={copy}
        />
        <Button
          icon="copy"
          label={t.editor.copying.title}
          onClick={() => chooseCopy({ game, study })}
        />
      </div>
    </>
  );
}

export function EditDesk(desk: DeskProps) {
  const outbox = outboxOf(desk.game.id);
  return outbox && isInControl(desk.game) ? (
    <Editor {...desk} outbox={outbox} />
  ) : (
    <Copier {...desk} />
  );
}
