import { useId, useState } from "preact/hooks";
import { client } from "../api";
import { boardText } from "../game/wording";
import { useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Select, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { LONGEST_SEARCH, PlayerField } from "./PlayerField";
import { changeSearch, FILTERS, search } from "./search";

/** A choice for each of some words, after one that narrows nothing. */
function choices<T extends string>(words: Partial<Record<T, string>>) {
  const named = (Object.entries(words) as [T, string][]).map(([value, label]) => ({
    value,
    label,
  }));
  return [{ value: "" as const, label: t.search.any }, ...named];
}

function DateField({ end }: { end: "from" | "to" }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{t.search[end]}</label>
      <input
        id={id}
        type="text"
        value={search.value[end] ?? ""}
        maxLength={LONGEST_SEARCH}
        placeholder={t.search.dateExamples[end]}
        onInput={(event) => changeSearch({ [end]: event.currentTarget.value })}
      />
    </div>
  );
}

function Filters() {
  const { player, title, result, by, board } = search.value;
  const boards = useLoaded(client.boardsPlayed).value ?? [];
  const own = player?.trim() ? t.search.playersResults : t.search.ownResults;
  return (
    <div class="field-row">
      <DateField end="from" />
      <DateField end="to" />
      <Select
        label={t.search.result}
        value={result ?? ""}
        options={choices({ ...own, ...t.search.results })}
        onChange={(value) => changeSearch({ result: value || undefined })}
      />
      <Select
        label={t.search.by}
        value={by ?? ""}
        options={choices<NonNullable<typeof by>>(t.search.endings)}
        onChange={(value) => changeSearch({ by: value || undefined })}
      />
      <Select
        label={t.search.board}
        value={board ?? ""}
        options={[
          { value: "", label: t.search.any },
          ...boards.map(({ name }) => ({ value: name, label: boardText(name) })),
        ]}
        onChange={(value) => changeSearch({ board: value })}
      />
      <TextField
        label={t.search.title}
        value={title ?? ""}
        maxLength={LONGEST_SEARCH}
        onChange={(value) => changeSearch({ title: value })}
      />
    </div>
  );
}

export function SearchForm() {
  const used = FILTERS.filter((name) => search.value[name]).length;
  const [isOpen, setOpen] = useState(false);
  return (
    <search class="library-search">
      <div class="search-line">
        <PlayerField
          label={t.search.player}
          value={search.value.player ?? ""}
          onChange={(player) => changeSearch({ player })}
        />
        <button
          type="button"
          class="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {t.search.filters(used)}
          <Icon name={isOpen ? "up" : "down"} />
        </button>
      </div>
      {isOpen && <Filters />}
    </search>
  );
}
