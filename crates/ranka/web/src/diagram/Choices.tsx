import type { DiagramKind } from "../api/generated";
import { t } from "../strings";
import { NumberField, Segments, Select, Switch, TextField } from "../ui/fields";
import type { Part, Wishes } from "./wishes";

interface Props {
  wishes: Wishes;
  /** In the line that is being followed. */
  moves: number;
  /** Two points of this board, as a region is written. */
  example: string;
  change(change: Partial<Wishes>): void;
}

export function Kinds({ wishes, moves, change }: Omit<Props, "example">) {
  const kinds: DiagramKind[] = ["position", "moves", "game"];
  if (moves === 0) return null;
  return (
    <Segments
      label={t.diagram.kind}
      value={wishes.kind}
      options={kinds.map((value) => ({ value, label: t.diagram.kinds[value] }))}
      onChange={(kind) => change({ kind })}
    />
  );
}

export function Choices({ wishes, moves, example, change }: Props) {
  const words = t.diagram;
  const { kind, part } = wishes;
  const parts = (Object.keys(words.parts) as Part[]).filter(
    (one) => one !== "moves" || kind !== "position" || one === part,
  );
  const number = (name: "from" | "to" | "perFigure", max: number) => (
    <NumberField
      label={words[name]}
      value={wishes[name]}
      min={1}
      max={max}
      onChange={(text) => change({ [name]: text })}
    />
  );
  const toggle = (name: "coordinates" | "markup" | "comments" | "fromOne" | "wood") => (
    <Switch label={words[name]} checked={wishes[name]} onChange={(on) => change({ [name]: on })} />
  );
  return (
    <div class="diagram-choices">
      {kind === "moves" && (
        <div class="field-row">
          {number("from", moves)}
          {number("to", moves)}
        </div>
      )}
      {kind === "game" && number("perFigure", 2000)}
      <Select
        label={words.part}
        value={part}
        options={parts.map((value) => ({ value, label: words.parts[value] }))}
        onChange={(part) => change({ part, region: wishes.region || example })}
      />
      {part === "region" && (
        <TextField
          label={words.region}
          value={wishes.region}
          maxLength={20}
          onChange={(region) => change({ region })}
        />
      )}
      <div>
        {toggle("coordinates")}
        {toggle(kind === "game" ? "comments" : "markup")}
        {kind !== "position" && toggle("fromOne")}
        {toggle("wood")}
      </div>
    </div>
  );
}
