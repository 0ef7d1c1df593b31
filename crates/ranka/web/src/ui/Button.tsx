import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  onClick(): void;
  icon?: IconName;
  /** Show the icon alone; the label becomes its tooltip and accessible name. */
  iconOnly?: boolean;
  class?: string;
  disabled?: boolean;
}

export function Button({ label, onClick, icon, iconOnly, class: look = "", disabled }: Props) {
  const name = iconOnly ? label : undefined;
  return (
    <button
      type="button"
      class={`button ${look}`}
      disabled={disabled}
      title={name}
      aria-label={name}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {!iconOnly && label}
    </button>
  );
}
