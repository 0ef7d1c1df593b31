import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { AidsPanel } from "../aids";
import type { GameView } from "../api/generated";
import { useBoard } from "../board/stage";
import { withAids } from "../game/aided";
import { GameHead } from "../game/GameHead";
import { ownColour } from "../game/seats";
import { nodeAt } from "../game/tree";
import { resultText } from "../game/wording";
import { openDialog } from "../shell/dialogs";
import { onDemand } from "../shell/onDemand";
import { t } from "../strings";
import { changeTab, tabOf } from "../tabs/tabs";
import { Button } from "../ui/Button";
import { Stone } from "../ui/Stone";
import { type DeskName, DeskTabs, deskNamed } from "./DeskTabs";
import { type DeskProps, layered } from "./desk";
import { useStudyKeys } from "./keys";
import { Stepper } from "./Stepper";
import { openStudy, type Study } from "./study";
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

/** A recording shows its newest move, unless the viewer has stepped back from it. */
function livePlace(game: GameView, before: Study | null): number {
  const steppedBack = before && before.next.peek() !== undefined;
  return steppedBack ? Math.min(before.current.peek(), game.current) : game.current;
}

/** Opens where the game's tab was last left. */
function useStudy(game: GameView): Study {
  const before = useRef<Study | null>(null);
  const study = useMemo(
    () => openStudy(game, game.recording ? livePlace(game, before.current) : tabOf(game.id)?.node),
    [game],
  );
  before.current = study;
  useEffect(
    () =>
      study.current.subscribe((node) =>
        changeTab(game.id, { node, move: nodeAt(game.nodes, node).moveNumber }),
      ),
    [game, study],
  );
  return study;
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
  onBack?(): void;
  /** What comes before the comments. */
  children?: ComponentChildren;
  /** What comes after the aids. */
  after?: ComponentChildren;
}

/** Steps through an opened record, a finished game or a recording. */
export function StudyPanel({ game, onBack, children, after }: Props) {
  const study = useStudy(game);
  const { aids, source } = useMemo(
    () => withAids(study.source, () => ({ game, node: study.current.value })),
    [game, study],
  );
  useBoard(useMemo(() => layered(source, study.source), [source, study]));
  const [desk, setDesk] = useState(() => deskNamed(tabOf(game.id)?.desk));
  function openDesk(name: DeskName) {
    setDesk(name);
    changeTab(game.id, { desk: name });
  }
  const Desk = desk === "notes" ? null : DESKS[desk];
  useStudyKeys(study);
  useWheel(study.step);
  const { comment, prisoners } = study.node.value;
  const next = study.next.value;
  const toMove = next === undefined ? null : (nodeAt(game.nodes, next).move?.colour ?? null);
  const atStart = study.depth.value === 0;
  return (
    <>
      <GameHead game={game} prisoners={prisoners} toMove={toMove}>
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
              {onBack && <Button label={t.study.backToResult} onClick={onBack} />}
              {atStart && <Warnings warnings={game.warnings} />}
              {game.result && study.current.value === game.current && (
                <h2>{resultText(game.result, ownColour(game), game.online?.people)}</h2>
              )}
              <Variations game={game} study={study} />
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
