import { useState } from "preact/hooks";
import { client } from "../api";
import { isShapeKind } from "../game/wording";
import { Trouble, useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { NumberField, Segments, Select } from "../ui/fields";
import { openForEditing } from "./opening";

const SQUARES = ["19", "13", "9"];
const LINES = { min: 2, max: 52 };

const loadShapes = () => client.shapes();

export function NewRecordDialog({ onClose }: { onClose(): void }) {
  const words = t.editor.newRecord;
  const [kind, setKind] = useState("19");
  const [[width, height], setLines] = useState<[string, string]>(["19", "19"]);
  const [wanted, setWanted] = useState<{ kind: string; size?: number }>({ kind: "cube" });
  const shapes = useLoaded(kind === "surface" ? loadShapes : null);
  const shape = shapes.value?.find(({ kind }) => kind === wanted.kind);
  const size = wanted.size ?? shape?.defaultSize;
  const surface = size === undefined ? wanted.kind : `${wanted.kind}:${size}`;
  const board = { other: `${width}x${height}`, surface }[kind] ?? kind;
  const make = async () => openForEditing(await client.newRecord(board));
  return (
    <Dialog title={words.title} confirm={words.confirm} onConfirm={make} onClose={onClose}>
      <p class="muted">{words.detail}</p>
      <Segments
        label={t.newGame.size}
        value={kind}
        options={[
          ...SQUARES.map((value) => ({ value, label: t.game.size(value, value) })),
          { value: "other", label: t.newGame.otherSize },
          { value: "surface", label: words.surface },
        ]}
        onChange={setKind}
      />
      {kind === "other" && (
        <div class="field-row">
          <NumberField
            label={t.newGame.width}
            value={width}
            {...LINES}
            onChange={(to) => setLines([to, height])}
          />
          <NumberField
            label={t.newGame.height}
            value={height}
            {...LINES}
            onChange={(to) => setLines([width, to])}
          />
        </div>
      )}
      {kind === "surface" && shape && (
        <div class="field-row">
          <Select
            label={words.shape}
            value={wanted.kind}
            options={(shapes.value ?? []).map(({ kind }) => ({
              value: kind,
              label: isShapeKind(kind) ? t.shapes[kind].name : kind,
            }))}
            onChange={(kind) => setWanted({ kind })}
          />
          <Select
            label={t.gallery.size}
            value={size ?? shape.defaultSize}
            options={shape.sizes.map(({ size, points }) => ({
              value: size,
              label: t.gallery.points(points),
            }))}
            onChange={(size) => setWanted({ ...wanted, size })}
          />
        </div>
      )}
      <Trouble with={shapes} />
    </Dialog>
  );
}
