import { t } from "../strings";
import { Icon, type IconName } from "../ui/Icon";

export type DeskName = keyof typeof t.study.desk;

const ICONS: Record<DeskName, IconName> = {
  notes: "chat",
  edit: "pencil",
  review: "chart",
  practice: "bulb",
};
const NAMES = Object.keys(ICONS) as DeskName[];

export const deskNamed = (name?: string) => NAMES.find((known) => known === name) ?? "notes";

interface Props {
  open: DeskName;
  onOpen(desk: DeskName): void;
}

/** Tab reaches each of them, since the arrow keys step through the game wherever the focus is. */
export function DeskTabs({ open, onOpen }: Props) {
  return (
    <div class="desk-tabs" role="tablist" aria-label={t.study.desks}>
      {NAMES.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === open}
          onClick={() => onOpen(name)}
        >
          <Icon name={ICONS[name]} />
          {t.study.desk[name]}
        </button>
      ))}
    </div>
  );
}
