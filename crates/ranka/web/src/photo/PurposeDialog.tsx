import { useState } from "preact/hooks";
import { setSwitches } from "../aids/switches";
import { client } from "../api";
import type { Colour, NewGame, Sides } from "../api/generated";
import { COLOURS } from "../game/seats";
import { downloadSgf, LONGEST_TITLE } from "../library/GameTools";
import { type Choices, FIRST_CHOICES, toNewGame } from "../new-game/choices";
import { OpponentFields, RulesFields, useDefaults } from "../new-game/NewGameDialog";
import { lastChoices } from "../new-game/start";
import { timeNow } from "../picture/fields";
import { rowsOf } from "../picture/rows";
import { openDialog } from "../shell/dialogs";
import { notify, notifyError } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { NumberField, Segments, Switch, TextField } from "../ui/fields";
import { Stone } from "../ui/Stone";
import { photo } from "./draft";
import type { Position } from "./position";

export const PURPOSES = ["count", "analyse", "play", "save"] as const;
type Purpose = (typeof PURPOSES)[number];

const MOST_PRISONERS = 999;

/** What a photo cannot show. Numbers that are typed are held as text. */
interface Terms extends Choices {
  toMove: Colour;
  prisoners: Sides<string>;
  title: string;
  download: boolean;
}

/** What was last entered, so that going back to correct a stone does not mean typing it again. */
let entered: { serial?: number; terms: Terms } | undefined;

function firstTerms(): Terms {
  if (entered && entered.serial === photo.value?.serial) return entered.terms;
  const { rules, level } = entered?.terms ?? lastChoices();
  return {
    ...FIRST_CHOICES,
    rules,
    level,
    toMove: "black",
    prisoners: { black: "0", white: "0" },
    title: t.photo.title(timeNow()),
    download: true,
  };
}

function gameFrom({ size, stones }: Position, purpose: Purpose, terms: Terms): NewGame {
  const { toMove, prisoners, title } = terms;
  const opponent = purpose === "play" ? terms.opponent : "person";
  return {
    ...toNewGame({ ...terms, opponent, adaptive: false }, `${size}`),
    placement: undefined,
    title: title.trim() || undefined,
    position: {
      rows: rowsOf(stones, size),
      toMove,
      prisoners: { black: Number(prisoners.black), white: Number(prisoners.white) },
      purpose: purpose === "count" || purpose === "play" ? purpose : "study",
    },
  };
}

interface Props {
  purpose: Purpose;
  position: Position;
  onClose(): void;
}

function PurposeDialog({ purpose, position, onClose }: Props) {
  const [terms, setTerms] = useState(firstTerms);
  entered = { serial: photo.value?.serial, terms };
  const change = (change: Partial<Terms>) => setTerms((before) => ({ ...before, ...change }));
  const defaults = useDefaults(`${position.size}`, terms);

  async function go() {
    const id = await client.create(gameFrom(position, purpose, terms));
    if (purpose === "save") {
      notify(t.photo.saved);
      if (terms.download) await downloadSgf(id, terms.title).catch(notifyError);
      return;
    }
    if (purpose === "analyse") setSwitches({ estimate: true });
    navigate(gamePath(id));
  }

  return (
    <Dialog
      title={t.photo.dialogs[purpose]}
      confirm={t.photo.purposes[purpose]}
      onConfirm={go}
      onClose={onClose}
    >
      {position.doubtful.length > 0 && (
        <p class="warnings">{t.photo.unchecked(position.doubtful.length)}</p>
      )}
      {purpose === "save" && (
        <TextField
          required
          label={t.library.nameLabel}
          value={terms.title}
          maxLength={LONGEST_TITLE}
          onChange={(title) => change({ title })}
        />
      )}
      {purpose !== "count" && (
        <Segments
          label={t.photo.toMove}
          value={terms.toMove}
          options={COLOURS.map((value) => ({
            value,
            label: t.colours[value],
            picture: <Stone colour={value} />,
          }))}
          onChange={(toMove) => change({ toMove })}
        />
      )}
      {purpose === "play" && <OpponentFields choices={terms} change={change} />}
      <RulesFields placed choices={terms} change={change} defaults={defaults} />
      <div class="field-row">
        {COLOURS.map((colour) => (
          <NumberField
            key={colour}
            label={t.photo.prisoners[colour]}
            value={terms.prisoners[colour]}
            min={0}
            max={MOST_PRISONERS}
            onChange={(held) => change({ prisoners: { ...terms.prisoners, [colour]: held } })}
          />
        ))}
      </div>
      {purpose === "count" && <p class="muted small">{t.photo.countDetail}</p>}
      {purpose === "save" && (
        <Switch
          label={t.photo.download}
          checked={terms.download}
          onChange={(download) => change({ download })}
        />
      )}
    </Dialog>
  );
}

/** Asks for what the photo cannot show, and makes a game of the position. */
export function choosePurpose(purpose: Purpose, position: Position): void {
  openDialog((onClose) => <PurposeDialog {...{ purpose, position, onClose }} />);
}
