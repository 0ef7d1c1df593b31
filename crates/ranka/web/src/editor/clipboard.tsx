/** SGF to and from the clipboard, by way of a field where the page may not reach it. */
import { useCallback, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError } from "../api/errors";
import { idAt } from "../game/tree";
import { openDialog } from "../shell/dialogs";
import { Trouble, useLoaded } from "../shell/loading";
import { notify } from "../shell/notices";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import { Dialog } from "../ui/Dialog";
import { Segments } from "../ui/fields";
import { openForEditing } from "./opening";
import type { Outbox } from "./outbox";

/** Well within what one edit may carry. */
const LARGEST_PASTE_MIB = 1.5;

interface Props extends DeskProps {
  onClose(): void;
}

const optionsOf = <T extends string>(words: Record<T, string>) =>
  (Object.keys(words) as T[]).map((value) => ({ value, label: words[value] }));

function CopyDialog({ game, study, onClose }: Props) {
  const words = t.editor.copying;
  const [here] = useState(study.current.peek());
  const [part, setPart] = useState<keyof typeof words.parts>("whole");
  const node = part === "whole" ? 0 : here;
  const sgf = useLoaded(useCallback(() => client.variation(game.id, node), [game.id, node]));
  const field = useRef<HTMLTextAreaElement>(null);
  async function copy() {
    const text = sgf.waiting ? await client.variation(game.id, node) : (sgf.value ?? "");
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page on plain http has no clipboard API.
      if (field.current) field.current.value = text;
      field.current?.select();
      if (!document.execCommand("copy")) throw new ClientError("forbidden", words.byHand);
    }
    notify(words.done[part]);
  }
  return (
    <Dialog title={words.title} confirm={t.links.copy} onConfirm={copy} onClose={onClose}>
      {here > 0 && (
        <Segments
          label={words.what}
          value={part}
          options={optionsOf(words.parts)}
          onChange={(chosen) => setPart(chosen)}
        />
      )}
      <textarea
        ref={field}
        class="sgf"
        readOnly
        rows={7}
        aria-label={words.text}
        value={sgf.value ?? ""}
      />
      <Trouble with={sgf} />
    </Dialog>
  );
}

export const chooseCopy = (desk: DeskProps) =>
  openDialog((close) => <CopyDialog {...desk} onClose={close} />);

/** Copies the variation from the node on show, or else offers the dialog. */
export async function copyVariation(desk: DeskProps): Promise<void> {
  const node = desk.study.current.peek();
  try {
    await navigator.clipboard.writeText(await client.variation(desk.game.id, node));
    notify(t.editor.copying.done[node === 0 ? "whole" : "variation"]);
  } catch {
    chooseCopy(desk);
  }
}

function PasteDialog(props: Props & { outbox: Outbox; given: string }) {
  const { game, study, outbox, given, onClose } = props;
  const words = t.editor.pasting;
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [way, setWay] = useState<keyof typeof words.ways>("variation");
  useLayoutEffect(() => {
    const form = field.current?.form;
    (given ? form?.querySelector<HTMLElement>("[type=submit]") : field.current)?.focus();
  }, [given]);
  async function paste() {
    const sgf = field.current?.value ?? "";
    if (way === "record") {
      const opened = await client.open(new File([sgf], words.fileName));
      if (opened.type !== "record") throw new ClientError("bad-record", words.noRecord);
      return openForEditing({ id: opened.id, node: 0 });
    }
    if (new Blob([sgf]).size > LARGEST_PASTE_MIB * 2 ** 20) {
      throw new ClientError("too-large", words.tooLarge(LARGEST_PASTE_MIB));
    }
    const node = outbox.resolve(idAt(game.nodes, study.current.peek()));
    outbox.add({ type: "paste", node, sgf, movesOnly: way === "moves" });
  }
  return (
    <Dialog title={words.title} confirm={words.confirm} onConfirm={paste} onClose={onClose}>
      <div class="field">
        <label for={id}>{words.text}</label>
        <textarea
          ref={field}
          id={id}
          class="sgf"
          required
          rows={7}
          spellcheck={false}
          defaultValue={given}
        />
      </div>
      <Segments
        label={words.how}
        value={way}
        options={optionsOf(words.ways)}
        onChange={(chosen) => setWay(chosen)}
      />
      <p class="muted small">{words.details[way]}</p>
    </Dialog>
  );
}

export const choosePaste = (desk: DeskProps, outbox: Outbox, given = "") =>
  openDialog((close) => <PasteDialog {...desk} {...{ outbox, given }} onClose={close} />);
