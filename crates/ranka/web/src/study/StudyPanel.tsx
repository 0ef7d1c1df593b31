import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Aids, AidsPanel } from "../aids";
import type { GameView } from "../api/generated";
import { type BoardSource, useBoard } from "../board/stage";
import type { Outbox } from "../editor/outbox";
import { startPresenting } from "../editor/presenting";
import { withAids } from "../game/aided";
import { GameHead } from "../game/GameHead";
import { ownColour } from "../game/seats";
import { nodeAt } from "../game/tree";
import { resultText } from "../game/wording";
import { openDialog } from "../shell/dialogs";
import { notifyError } from "../shell/notices";
import { onDemand } from "../shell/onDemand";
import { t } from "../strings";
import { changeTab, tabOf } from "../tabs/tabs";
import { Button } from "../ui/Button";
import { Stone } from "../ui/Stone";
import { type DeskName, DeskTabs, deskNamed } from "./DeskTabs";
import { type DeskProps, layered, useDeskSignal } from "./desk";
import { useStudyKeys } from "./keys";
import { useStudy } from "./place";
import { Stepper } from "./Stepper";
import type { Study } from "./study";
import { useWheel } from "./wheel";
import { placeText } from "./wording";
import "./study.css";

const DESKS = {
  edit: onDemand(async () => (await import("../editor/EditDesk")).EditDesk),
  review: onDemand(async () => (await import("../review/ReviewDesk")).ReviewDesk),
  practice: onDemand(async () => (await import("../practice/PracticeDesk")).PracticeDesk),
};
const DiagramDialog = onDemand(
  async () => (await import("../diagram/DiagramDialog")).DiagramDialog,
);

/** One board through all of a record's changes, so that none of them drops what is being aimed at. */
function useStudyBoard(desk: DeskProps): Aids {
  const held = useDeskSignal(desk);
  const { aids, source } = useMemo(() => {
    const plain: BoardSource = {
      state: computed(() => held.value.study.source.state.value),
      move: computed(() => held.value.study.node.value.moveNumber),
      stepping: true,
      pick: (point, pointer) => held.peek().study.source.pick?.(point, pointer),
    };
    const look = () => ({ game: held.value.game, node: held.value.study.current.value });
    const { aids, source } = withAids(plain, look);
    return { aids, source: layered(source, plain) };
  }, [held]);
  useBoard(source);
  return aids;
}

function Variations({ game, study }: DeskProps) {
  if (study.variations.value.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>{t.study.variations}</legend>
      <div class="variations">
        {study.variations.value.map((index, order) => {
          const { move } = nodeAt(game.nodes, index);
          return (
            <button
              key={index}
              type="button"
              class="button"
              aria-current={index === study.next.value}
              onClick={() => study.goTo(index)}
            >
              {move && <Stone colour={move.colour} />}
              {move ? placeText(game, move) : t.study.variation(order + 1)}
            </button>
          );
        })}
      </div>
    </fieldset>
  );
}

function Warnings({ warnings }: { warnings: readonly string[] }) {
  if (warnings.length === 0) return null;
  return (
    <details class="warnings" open={warnings.length <= 3}>
      <summary>{t.study.warnings(warnings.length)}</summary>
      <ul>
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </details>
  );
}

interface Props {
  game: GameView;
  /** A record's edits, which `game` shows already. */
  outbox?: Outbox;
  /** What stays in view over every tab. */
  banner?(study: Study): ComponentChildren;
  onBack?(): void;
  /** What comes before the comments. */
  children?: ComponentChildren;
  /** What comes after the aids. */
  after?: ComponentChildren;
}

/** Steps through an opened record, a finished game or a recording. */
export function StudyPanel({ game, outbox, banner, onBack, children, after }: Props) {
  const study = useStudy(game, outbox);
  const aids = useStudyBoard({ game, study });
  const [desk, setDesk] = useState(() => deskNamed(tabOf(game.id)?.desk));
  function openDesk(name: DeskName) {
    setDesk(name);
    changeTab(game.id, { desk: name });
  }
  const Desk = desk === "notes" ? null : DESKS[desk];
  useStudyKeys(study);
  useWheel(study.step);
  const { comment, name, prisoners } = study.node.value;
  const next = study.next.value;
  const toMove = next === undefined ? null : (nodeAt(game.nodes, next).move?.colour ?? null);
  const atStart = study.depth.value === 0;
  const sharing = game.record && game.you.owner && !game.record.presentation && (
    <Button
      icon="people"
      label={t.presenting.offer}
      onClick={() => startPresenting(game.id).catch(notifyError)}
    />
  );
  return (
    <>
      <GameHead game={game} prisoners={prisoners} toMove={toMove} sharing={sharing}>
        <Button
          iconOnly
          class="quiet"
          icon="print"
          label={t.study.diagram}
          onClick={() =>
            openDialog((close) => <DiagramDialog game={game} study={study} onClose={close} />)
          }
        />
      </GameHead>
      <div class="desks" data-desk={desk}>
        <DeskTabs open={desk} onOpen={openDesk} />
        {banner && <div class="desk-banner">{banner(study)}</div>}
        <div
          key={desk}
          class="panel-body"
          role="tabpanel"
          aria-label={t.study.desk[desk]}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long comment scrolls by keyboard
          tabIndex={0}
        >
          {Desk ? (
            <Desk game={game} study={study} />
          ) : (
            <>
              {children}
              {onBack && (
                <Button
                  label={game.phase === "finished" ? t.study.backToResult : t.study.backToGame}
                  onClick={onBack}
                />
              )}
              {atStart && <Warnings warnings={game.warnings} />}
              {game.result && study.current.value === game.current && (
                <h2>{resultText(game.result, ownColour(game), game.online?.people)}</h2>
              )}
              <Variations game={game} study={study} />
              {name && (
                <p class="comment">
                  <strong>{name}</strong>
                </p>
              )}
              {comment && <p class="comment">{comment}</p>}
              {atStart && <p class="muted small wide-only">{t.study.keys}</p>}
              <AidsPanel aids={aids} />
              {after}
            </>
          )}
        </div>
      </div>
      <Stepper game={game} study={study} />
    </>
  );
}
