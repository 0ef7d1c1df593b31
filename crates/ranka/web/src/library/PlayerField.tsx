import { useCallback, useId, useState } from "preact/hooks";
import { client } from "../api";
import { useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Icon } from "../ui/Icon";

export const LONGEST_SEARCH = 200;

interface Props {
  label: string;
  value: string;
  /** Suggest only those whose ranks can be charted. */
  ranked?: boolean;
  onChange(value: string): void;
}

/** A name to type, with the library's players as suggestions. */
export function PlayerField({ label, value, ranked = false, onChange }: Props) {
  const list = useId();
  const [isUsed, setUsed] = useState(false);
  const ask = useCallback(
    (signal: AbortSignal) => client.players(value, ranked, signal),
    [value, ranked],
  );
  const players = useLoaded(isUsed ? ask : null).value ?? [];
  const offered = players.length === 1 && players[0]?.name === value ? [] : players;
  return (
    <div class="player-field">
      <Icon name="search" />
      <input
        type="text"
        list={list}
        value={value}
        maxLength={LONGEST_SEARCH}
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="search"
        onFocus={() => setUsed(true)}
        onInput={(event) => onChange(event.currentTarget.value)}
        // In a dialog, Enter would close it.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <datalist id={list}>
        {offered.map(({ name, games }) => (
          <option key={name} value={name} label={t.library.games(games)} />
        ))}
      </datalist>
    </div>
  );
}
