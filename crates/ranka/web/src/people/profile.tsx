/** The name and rank that others see. */
import { useState } from "preact/hooks";
import { client } from "../api";
import { t } from "../strings";
import { Select, TextField } from "../ui/fields";
import { loadMe, me, useMe } from "./me";

const LONGEST_NAME = 40;

const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);

const RANKS = [
  ...upTo(30)
    .reverse()
    .map((n) => ({ value: `${n}k`, label: t.you.kyu(n) })),
  ...upTo(9).map((n) => ({ value: `${n}d`, label: t.you.dan(n) })),
  ...upTo(9).map((n) => ({ value: `${n}p`, label: t.you.professional(n) })),
];

type Entered = { name?: string; rank?: string };

/** A first name that was typed and not yet saved outlasts its form, for a visit to the gallery. */
let unsaved: Entered = {};

/** The saved name and rank, under whatever has been entered over them. */
export function useProfile() {
  const saved = useMe()?.person;
  const [entered, setEntered] = useState(saved?.name === "" ? unsaved : {});
  if (saved?.name === "") unsaved = entered;
  const { name = saved?.name ?? "", rank = saved?.rank ?? "" } = entered;
  return {
    name,
    rank,
    /** Once it is asked for it stays so, and the field does not vanish as the form is sent. */
    lacks: (field: "name" | "rank") => saved?.[field] === "" || entered[field] !== undefined,
    change: (change: Entered) => setEntered((before) => ({ ...before, ...change })),
    async save() {
      const { person } = me.peek() ?? (await loadMe());
      const profile = { name: person.name, rank: person.rank, ...entered };
      if (profile.name === person.name && profile.rank === person.rank) return;
      me.value = await client.setProfile(profile);
    },
  };
}

interface Props {
  profile: ReturnType<typeof useProfile>;
  needsRank?: boolean;
}

export function ProfileFields({ profile, needsRank }: Props) {
  return (
    <div class="field-row">
      <TextField
        required
        label={t.you.name}
        value={profile.name}
        maxLength={LONGEST_NAME}
        onChange={(name) => profile.change({ name })}
      />
      <Select
        required={needsRank}
        label={needsRank ? t.you.rank : t.you.optionalRank}
        value={profile.rank}
        options={[{ value: "", label: t.you.noRank }, ...RANKS]}
        onChange={(rank) => profile.change({ rank })}
      />
    </div>
  );
}
