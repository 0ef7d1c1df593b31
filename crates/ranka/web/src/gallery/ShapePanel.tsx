import { useMemo, useState } from "preact/hooks";
import { client } from "../api";
import type { ShapeInfo, ShapeSize } from "../api/generated";
import type { ShapeKind } from "../game/wording";
import { Trouble, useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Segments, Slider } from "../ui/fields";
import { PlayButton, Preview } from "./parts";

const SIZES = ["small", "standard", "any"] as const;

/** It carries over from shape to shape, so that they can be compared. */
interface Wanted {
  readonly size: (typeof SIZES)[number];
  /** For any size, the one with nearest to this many points. */
  readonly points: number;
}

function sizeFor(shape: ShapeInfo, wanted: Wanted): ShapeSize | undefined {
  const { sizes, smallSize, defaultSize } = shape;
  if (wanted.size !== "any") {
    return sizes.find(({ size }) => size === (wanted.size === "small" ? smallSize : defaultSize));
  }
  const miss = ({ points }: ShapeSize) => Math.abs(points - wanted.points);
  return sizes.toSorted((a, b) => miss(a) - miss(b))[0];
}

const loadShapes = () => client.shapes();

/** A built-in shape: how it plays, and its size. */
export function ShapePanel({ kind }: { kind: ShapeKind }) {
  const [wanted, setWanted] = useState<Wanted>({ size: "standard", points: 0 });
  const shapes = useLoaded(loadShapes);
  const shape = shapes.value?.find((entry) => entry.kind === kind);
  const chosen = shape && sizeFor(shape, wanted);
  const name = chosen?.board;
  const board = useLoaded(useMemo(() => (name ? () => client.board(name) : null), [name]));
  const words = t.shapes[kind];
  const measure = chosen && t.gallery.measure(chosen.points, words.size(chosen.size));

  function slide(to: number) {
    const points = shape?.sizes.find(({ size }) => size === to)?.points;
    if (points) setWanted({ size: "any", points });
  }

  return (
    <>
      {board.value && <Preview board={board.value} />}
      <div class="panel-body gallery-body">
        <div class="about">
          <h2>{words.name}</h2>
          <p class="muted">{words.plays}</p>
        </div>
        <Trouble with={shapes} />
        <Trouble with={board} />
        {chosen && (
          <div class="sizing">
            <Segments
              label={t.gallery.size}
              value={wanted.size}
              options={SIZES.map((value) => ({ value, label: t.gallery.sizes[value] }))}
              onChange={(size) => setWanted({ size, points: chosen.points })}
            />
            <p class="measure" role="status">
              {measure}
            </p>
            {wanted.size === "any" && (
              <Slider
                unlabelled
                label={t.gallery.anySize}
                min={shape.sizes[0]?.size ?? chosen.size}
                max={shape.sizes.at(-1)?.size ?? chosen.size}
                value={chosen.size}
                text={measure ?? ""}
                onChange={slide}
              />
            )}
          </div>
        )}
      </div>
      <div class="panel-foot">
        <PlayButton
          on={chosen && { board: chosen.board, label: t.gallery.sized(words.name, chosen.points) }}
        />
      </div>
    </>
  );
}
