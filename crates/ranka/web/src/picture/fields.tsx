/** Controls that a photo and a camera have in common. */
import { FEWEST_LINES, MOST_LINES, USUAL_SIZES } from "../new-game/choices";
import { t } from "../strings";
import { Segments, Select } from "../ui/fields";

const USUAL = USUAL_SIZES.map(Number);
const SIZES = new Set([
  ...USUAL,
  ...Array.from({ length: MOST_LINES - FEWEST_LINES + 1 }, (_, i) => FEWEST_LINES + i),
]);

/** Null leaves the size to the reader. */
export function SizeField(props: { size: number | null; onChange(size: number | null): void }) {
  const sizes = [...SIZES].map((value) => ({ value, label: t.game.size(value, value) }));
  return (
    <Select
      label={t.corners.size}
      value={props.size ?? 0}
      options={[{ value: 0, label: t.corners.anySize }, ...sizes]}
      onChange={(size) => props.onChange(size || null)}
    />
  );
}

export type Shown = "photo" | "board";

interface ShownProps {
  names: Record<Shown, string>;
  shown: Shown;
  onChange(shown: Shown): void;
}

/** Chooses between the picture and the clean board, where there is no room for both. */
export function ShownField({ names, shown, onChange }: ShownProps) {
  const options = (["photo", "board"] as const).map((value) => ({ value, label: names[value] }));
  return (
    <div class="shown-field">
      <Segments label={t.photo.show} value={shown} options={options} onChange={onChange} />
    </div>
  );
}

export function Tips({ tips }: { tips: readonly string[] }) {
  return (
    <ul class="tips muted">
      {tips.map((tip) => (
        <li key={tip}>{tip}</li>
      ))}
    </ul>
  );
}

/** A phone or a tablet: it has a camera to point, and no use for another. */
export const isHandheld = () => matchMedia("(pointer: coarse)").matches;

const times = new Intl.DateTimeFormat(t.locale, { dateStyle: "medium", timeStyle: "short" });

/** For the name of something made now. */
export const timeNow = () => times.format(Date.now());
