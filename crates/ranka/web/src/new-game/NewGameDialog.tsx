import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import type { BoardChoice, ColourChoice, Defaults, EngineInfo, RulesName } from "../api/generated";
import { ClockFields } from "../clock/ClockFields";
import { NetworkNote } from "../networks/NetworkNote";
import { useNetworks } from "../networks/networks";
import { ProfileFields, useProfile } from "../people/profile";
import { RemovedNote } from "../people/RemovedNote";
import { NeedsServer } from "../pocket/notes";
import { IS_POCKET } from "../shell/edition";
import { Link } from "../shell/router";
import { BOARDS_PATH } from "../shell/routes";
import { t } from "../strings";
import { Dialog } from "../ui/Dialog";
import { NumberField, Segments, Select, Switch } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Stone } from "../ui/Stone";
import { standingText, useAdaptive } from "./adaptive";
import {
  boardName,
  type Choices,
  FEWEST_LINES,
  FIRST_CHOICES,
  fitted,
  MOST_LINES,
  STRONGEST_LEVEL,
  toNewGame,
  USUAL_SIZES,
} from "./choices";
import { useEngines } from "./engines";
import { type ChosenSurface, lastChoices, rememberChoices, startGame } from "./start";

export const MOST_KOMI = 1000;

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** The board's limits come first, since a handicap beyond them has no usual komi. */
async function fetchDefaults(
  board: BoardChoice,
  rules: RulesName,
  wanted: number,
): Promise<Defaults> {
  const even = await client.defaults({ board, rules, handicap: 0 });
  const handicap = Math.min(wanted, even.maxHandicap);
  return handicap === 0 ? even : client.defaults({ board, rules, handicap });
}

export function useDefaults(
  board: BoardChoice | null,
  { rules, handicap }: Choices,
): Defaults | null {
  const [defaults, setDefaults] = useState<Defaults | null>(null);
  useEffect(() => {
    if (!board) return;
    let current = true;
    fetchDefaults(board, rules, handicap).then(
      (found) => current && setDefaults(found),
      // Starting the game will meet the same failure, and show it.
      () => current && setDefaults(null),
    );
    return () => {
      current = false;
    };
  }, [board, rules, handicap]);
  return defaults;
}

interface FieldsProps {
  choices: Choices;
  change(change: Partial<Choices>): void;
}

function SizeFields({ choices, change }: FieldsProps) {
  const lines = { min: FEWEST_LINES, max: MOST_LINES };
  return (
    <>
      <Segments<Choices["size"]>
        label={t.newGame.size}
        value={choices.size}
        options={[
          ...USUAL_SIZES.map((value) => ({ value, label: t.game.size(value, value) })),
          { value: "other", label: t.newGame.otherSize },
        ]}
        onChange={(size) => change({ size })}
      />
      {choices.size === "other" && (
        <div class="field-row">
          <NumberField
            {...lines}
            label={t.newGame.width}
            value={choices.width}
            onChange={(width) => change({ width })}
          />
          <NumberField
            {...lines}
            label={t.newGame.height}
            value={choices.height}
            onChange={(height) => change({ height })}
          />
        </div>
      )}
    </>
  );
}

function ColourField(props: { value: ColourChoice; onChange(colour: ColourChoice): void }) {
  return (
    <Segments<ColourChoice>
      {...props}
      label={t.newGame.colour}
      options={[
        { value: "black", label: t.colours.black, picture: <Stone colour="black" /> },
        { value: "white", label: t.colours.white, picture: <Stone colour="white" /> },
        { value: "random", label: t.newGame.random },
      ]}
    />
  );
}

/** Keeps an engine called "3" apart from level 3. */
const OUTSIDE = "engine:";

interface LevelProps extends FieldsProps {
  engines?: readonly EngineInfo[];
}

function LevelField({ choices, change, engines = [] }: LevelProps) {
  return (
    <Select
      label={t.newGame.level}
      value={choices.engine ? `${OUTSIDE}${choices.engine}` : choices.level}
      options={[
        ...range(1, STRONGEST_LEVEL).map((value) => ({
          value,
          label: t.newGame.levelOption(value),
        })),
        ...engines.map(({ name }) => ({ value: `${OUTSIDE}${name}`, label: name })),
      ]}
      onChange={(chosen: number | string) =>
        change(
          typeof chosen === "number"
            ? { level: chosen, engine: "" }
            : { engine: chosen.slice(OUTSIDE.length) },
        )
      }
    />
  );
}

interface StrengthProps extends LevelProps {
  board: BoardChoice | null;
  /** The form is about to give way to another. */
  onLeave(): void;
}

function StrengthFields({ board, onLeave, ...fields }: StrengthProps) {
  const { choices, change } = fields;
  const adapts = choices.adaptive && !choices.engine;
  const standing = useAdaptive(adapts ? board : null);
  const level = standing?.level ?? choices.level;
  const networks = useNetworks();
  // Choosing another level by hand ends the adapting, which would overrule it.
  const pick = (picked: Partial<Choices>) =>
    change({ ...picked, ...(standing?.level && { adaptive: false }) });
  return (
    <>
      <LevelField {...fields} choices={{ ...choices, level }} change={pick} />
      {!choices.engine && (
        <div>
          <Switch
            label={t.adaptive.choice}
            checked={adapts}
            onChange={(adaptive) => change({ adaptive })}
          />
          {standing && <p class="muted small switch-detail">{standingText(standing)}</p>}
        </div>
      )}
      {networks && !choices.engine && level === STRONGEST_LEVEL && (
        <NetworkNote networks={networks} onLeave={onLeave} />
      )}
    </>
  );
}

interface OpponentProps extends FieldsProps {
  online?: boolean;
  /** In place of the plain choice of a level. */
  strength?: ComponentChildren;
}

export function OpponentFields({ choices, change, online, strength }: OpponentProps) {
  return (
    <>
      <Segments<Choices["opponent"]>
        label={t.newGame.opponent}
        value={choices.opponent}
        options={[
          { value: "engine", label: t.newGame.computer },
          { value: "person", label: t.newGame.person },
          ...(online ? [{ value: "online" as const, label: t.newGame.online }] : []),
        ]}
        onChange={(opponent) => change({ opponent })}
      />
      {choices.opponent === "engine" && (
        <>
          {strength ?? <LevelField choices={choices} change={change} />}
          <ColourField value={choices.colour} onChange={(colour) => change({ colour })} />
        </>
      )}
    </>
  );
}

function RulesField({ choices, change }: FieldsProps) {
  const rules = Object.keys(t.rules) as RulesName[];
  return (
    <Select
      label={t.newGame.rules}
      value={choices.rules}
      options={rules.map((value) => ({ value, label: t.rules[value] }))}
      onChange={(rules) => change({ rules, ownKomi: false })}
    />
  );
}

interface RulesProps extends FieldsProps {
  defaults: Defaults | null;
  /** Any handicap stones are on the board already. */
  placed?: boolean;
}

export function RulesFields({ choices, change, defaults, placed }: RulesProps) {
  const { handicap } = choices;
  const fixable = handicap <= (defaults?.maxFixedHandicap ?? handicap);
  return (
    <>
      <div class="field-row">
        <RulesField choices={choices} change={change} />
        <Select
          label={t.newGame.handicap}
          value={handicap}
          options={range(0, defaults?.maxHandicap ?? handicap).map((value) => ({
            value,
            label: t.newGame.handicapOption(value),
          }))}
          onChange={(handicap) => change({ handicap, ownKomi: false })}
        />
      </div>
      <div class="field-row">
        {(defaults || choices.ownKomi) && (
          <NumberField
            label={t.newGame.komi}
            value={choices.ownKomi ? choices.komi : `${defaults?.komi}`}
            min={-MOST_KOMI}
            max={MOST_KOMI}
            step={0.5}
            onChange={(komi) => change({ komi, ownKomi: true })}
          />
        )}
        {handicap > 1 && !placed && (
          <Select<Choices["placement"]>
            label={t.newGame.placement}
            value={choices.placement}
            options={(fixable ? (["fixed", "free"] as const) : (["free"] as const)).map(
              (value) => ({
                value,
                label: t.newGame[value],
              }),
            )}
            onChange={(placement) => change({ placement })}
          />
        )}
      </div>
    </>
  );
}

function OnlineFields({ choices, change, defaults }: RulesProps) {
  const { byRank, listed, aids, onlineColour } = choices;
  const words = t.newGame;
  return (
    <>
      <div>
        <Switch label={words.listed} checked={listed} onChange={(listed) => change({ listed })} />
        <p class="muted small switch-detail">
          {listed ? words.listedDetail : words.unlistedDetail}
        </p>
        <Switch label={words.aids} checked={aids} onChange={(aids) => change({ aids })} />
        <Switch label={words.byRank} checked={byRank} onChange={(byRank) => change({ byRank })} />
        {byRank && <p class="muted small switch-detail">{words.byRankDetail}</p>}
      </div>
      {byRank ? (
        <RulesField choices={choices} change={change} />
      ) : (
        <>
          <ColourField value={onlineColour} onChange={(onlineColour) => change({ onlineColour })} />
          <RulesFields choices={choices} change={change} defaults={defaults} />
        </>
      )}
    </>
  );
}

/** A komi and star points are chosen for one kind of board, and pass to no other. */
const boardsOwn = ({ komi, ownKomi, placement }: Choices) => ({ komi, ownKomi, placement });

interface Props {
  preset: Partial<Choices>;
  surface?: ChosenSurface;
  onClose(): void;
}

export function NewGameDialog({ preset, surface, onClose }: Props) {
  const [asked, setAsked] = useState(() => ({
    ...lastChoices(),
    ...(surface && boardsOwn(FIRST_CHOICES)),
    ...preset,
  }));
  const online = asked.opponent === "online";
  const profile = useProfile();
  const board = surface?.board ?? boardName(asked);
  const defaults = useDefaults(board, asked);
  const named = useEngines();
  const engines = surface ? [] : named;
  const engine = engines.some(({ name }) => name === asked.engine) ? asked.engine : "";
  const fields: FieldsProps = {
    choices: { ...(defaults ? fitted(asked, defaults) : asked), engine },
    change: (change) => setAsked((before) => ({ ...before, ...change })),
  };
  function keep() {
    rememberChoices({ ...fields.choices, ...(surface && boardsOwn(lastChoices())) });
  }
  async function start() {
    // The form's own checks have refused a size that is not one.
    if (!board) return;
    if (online) await profile.save();
    await startGame(toNewGame(fields.choices, board));
    keep();
  }
  function toGallery() {
    rememberChoices(fields.choices);
    onClose();
  }
  const lacksServer = IS_POCKET && online;
  const confirm = lacksServer ? undefined : online ? t.newGame.invite : t.newGame.start;
  const lacksProfile = profile.lacks("name") || (asked.byRank && profile.lacks("rank"));
  const title = surface ? t.gallery.newGame(surface.label) : t.newGame.title;
  return (
    <Dialog title={title} confirm={confirm} onConfirm={start} onClose={onClose}>
      {!surface && (
        <div class="board-choice">
          <SizeFields {...fields} />
          <Link to={BOARDS_PATH} class="button quiet" onFollow={toGallery}>
            <Icon name="cube" />
            {t.newGame.gallery}
          </Link>
        </div>
      )}
      <OpponentFields
        online
        {...fields}
        strength={<StrengthFields {...fields} {...{ board, engines }} onLeave={keep} />}
      />
      {lacksServer ? (
        <NeedsServer what="online" />
      ) : (
        <>
          {online && <RemovedNote />}
          {online && lacksProfile && <ProfileFields profile={profile} needsRank={asked.byRank} />}
          {asked.opponent !== "engine" && <ClockFields {...fields} />}
          {online ? (
            <OnlineFields {...fields} defaults={defaults} />
          ) : (
            <RulesFields {...fields} defaults={defaults} />
          )}
        </>
      )}
    </Dialog>
  );
}
