import { useId, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError } from "../api/errors";
import { notifyError } from "../shell/notices";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Outbox } from "./outbox";

type Name = keyof typeof t.editor.information.fields;

const MAIN: Name[][] = [
  ["PB", "BR"],
  ["PW", "WR"],
  ["RE", "DT"],
  ["KM", "RU"],
  ["EV", "RO"],
  ["PC"],
];
const MORE: Name[][] = [
  ["GN"],
  ["BT", "WT"],
  ["TM", "OT"],
  ["HA", "ON"],
  ["AN", "SO"],
  ["US", "CP"],
  ["GC"],
];
const PATTERNS: Partial<Record<Name, string>> = {
  KM: "\\s*-?\\d{1,4}([.,]\\d+)?\\s*",
  HA: "\\s*\\d{1,4}\\s*",
  TM: "\\s*\\d{1,8}([.,]\\d+)?\\s*",
};
/** As SGF spells them. */
const CHOICES: Partial<Record<Name, string[]>> = {
  RU: ["Japanese", "Chinese", "Korean", "AGA", "NZ", "Tromp-Taylor"],
  RE: ["B+R", "W+R", "B+T", "W+T", "0", "Void"],
};
const LONGEST = 10_000;
/** The browser reads a download's address some time after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

interface FieldProps {
  name: Name;
  value: string;
  /** What the file says is never held against it. */
  isChanged: boolean;
  onChange(value: string): void;
}

function Field({ name, value, isChanged, onChange }: FieldProps) {
  const id = useId();
  const { fields, examples } = t.editor.information;
  const common = {
    id,
    value,
    maxLength: LONGEST,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const choices = CHOICES[name];
  return (
    <div class="field">
      <label for={id}>{fields[name]}</label>
      {name === "GC" ? (
        <textarea rows={3} {...common} />
      ) : (
        <input
          type="text"
          list={choices && `${id}-choices`}
          pattern={isChanged ? PATTERNS[name] : undefined}
          placeholder={(examples as Record<string, string>)[name]}
          {...common}
        />
      )}
      {choices && (
        <datalist id={`${id}-choices`}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </div>
  );
}

async function downloadOriginal(id: string, title: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await client.original(id));
  link.download = t.editor.information.originalName(title);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
}

export function InformationDialog({ outbox, onClose }: { outbox: Outbox; onClose(): void }) {
  const words = t.editor.information;
  const { id, title, record } = outbox.game.value;
  const saved = record?.information ?? {};
  /** What was typed in each field, and what it held before that. */
  const [typed, setTyped] = useState<Partial<Record<Name, { value: string; was: string }>>>({});

  async function save() {
    const changes = Object.entries(typed) as [Name, { value: string; was: string }][];
    const crossed = changes.find(([name, { was }]) => (saved[name] ?? "") !== was);
    if (crossed) {
      const [name, { value }] = crossed;
      const was = saved[name] ?? "";
      setTyped({ ...typed, [name]: { value, was } });
      throw new ClientError("stale", words.crossed(words.fields[name], was));
    }
    const values = Object.fromEntries(changes.map(([name, { value }]) => [name, value]));
    if (changes.length > 0) outbox.add({ type: "information", values });
  }

  const rows = (names: Name[][]) =>
    names.map((row) => (
      <div key={row[0]} class={`field-row even ${row[1]?.endsWith("R") ? "ranked" : ""}`}>
        {row.map((name) => (
          <Field
            key={name}
            name={name}
            value={typed[name]?.value ?? saved[name] ?? ""}
            isChanged={name in typed}
            onChange={(value) =>
              setTyped((all) => ({
                ...all,
                [name]: { value, was: all[name]?.was ?? saved[name] ?? "" },
              }))
            }
          />
        ))}
      </div>
    ));
  return (
    <Dialog title={words.title} confirm={words.save} onConfirm={save} onClose={onClose}>
      <div class="information">
        {rows(MAIN)}
        <details>
          <summary>{words.more}</summary>
          <div class="information">
            {rows(MORE)}
            {record?.edited && (
              <Button
                icon="download"
                label={words.original}
                onClick={() => downloadOriginal(id, title).catch(notifyError)}
              />
            )}
          </div>
        </details>
      </div>
    </Dialog>
  );
}
