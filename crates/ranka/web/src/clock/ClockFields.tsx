import { t } from "../strings";
import { NumberField, Select } from "../ui/fields";
import { type ClockChoices, PRESETS } from "./choices";
import { controlText } from "./face";

const WEEK_MINUTES = 7 * 24 * 60;

/** The server's limits. */
const LIMITS = {
  mainMinutes: { min: 0.5, max: 30 * 24 * 60, step: 0.5 },
  incrementSeconds: { min: 1, max: WEEK_MINUTES * 60 },
  periodSeconds: { min: 1, max: WEEK_MINUTES * 60 },
  periods: { min: 1, max: 100 },
  periodMinutes: { min: 0.5, max: WEEK_MINUTES, step: 0.5 },
  stones: { min: 1, max: 100 },
};

type Field = keyof typeof LIMITS;

const FIELDS: Partial<Record<ClockChoices["clock"], Field[]>> = {
  absolute: ["mainMinutes"],
  fischer: ["mainMinutes", "incrementSeconds"],
  "byo-yomi": ["mainMinutes", "periods", "periodSeconds"],
  canadian: ["mainMinutes", "stones", "periodMinutes"],
};

const keysOf = <T extends object>(record: T) => Object.keys(record) as (keyof T)[];

interface Props {
  choices: ClockChoices;
  change(change: Partial<ClockChoices>): void;
}

export function ClockFields({ choices, change }: Props) {
  const words = t.clock;
  const fields = FIELDS[choices.clock];
  const hasOvertime = choices.clock === "byo-yomi" || choices.clock === "canadian";
  return (
    <>
      <Select<ClockChoices["clock"]>
        label={words.label}
        value={choices.clock}
        options={[
          { value: "none", label: words.none },
          ...keysOf(PRESETS).map((value) => ({
            value,
            label: words.preset(words.presets[value], controlText(PRESETS[value])),
          })),
          ...keysOf(words.kinds).map((value) => ({ value, label: words.kinds[value] })),
        ]}
        onChange={(clock) => change({ clock })}
      />
      {fields && (
        <div class="field-row even">
          {fields.map((field) => (
            <NumberField
              key={field}
              {...LIMITS[field]}
              {...(field === "mainMinutes" && hasOvertime && { min: 0 })}
              label={words.fields[field]}
              value={choices[field]}
              onChange={(value) => change({ [field]: value })}
            />
          ))}
        </div>
      )}
    </>
  );
}
