import type { GameView, NodeMove } from "../api/generated";
import { kept } from "../shell/storage";
import { t } from "../strings";
import { GameTree } from "../tree/GameTree";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Stone } from "../ui/Stone";
import { type DeskProps, layer } from "./desk";
import { cycleNumbers, numbers } from "./numbers";
import { placeText } from "./wording";

/** A small screen starts with the tree folded away. */
const tree = kept("tree", (stored) => {
  const { shown }: { shown?: unknown } = Object(stored);
  const hasRoom = matchMedia("(min-width: 901px) and (min-height: 640px)").matches;
  return { shown: typeof shown === "boolean" ? shown : hasRoom };
});

/** A stone stands for the colour's name, for which there is no room. */
function LastMove({ game, move }: { game: GameView; move: NodeMove }) {
  return (
    <span class="muted step-move">
      <Stone colour={move.colour} />
      <span class="unseen">{t.colours[move.colour]}</span>{" "}
      {move.point === null ? t.study.passes : placeText(game, move)}
    </span>
  );
}

/** The foot of the study room: the tree, where we are in it, and the ways to move. */
export function Stepper({ game, study }: DeskProps) {
  const { move, moveNumber, removed } = study.node.value;
  const captured = move ? removed.filter(({ colour }) => colour !== move.colour).length : 0;
  const position = t.study.position(moveNumber, study.lastMoveNumber.value);
  const depth = study.depth.value;
  const last = study.lastDepth.value;
  const secretive = !!layer.value?.secretive;
  const shown = tree.value.shown && !secretive;
  const button = (name: "first" | "previous" | "next" | "last", to: number) => (
    <Button
      iconOnly
      icon={name}
      label={t.study[name]}
      disabled={to === depth}
      onClick={() => study.seek(to)}
    />
  );
  return (
    <div class="panel-foot stepper">
      <div class="step-line">
        <p class="step-count" role="status">
          <span>{position}</span> {move && <LastMove game={game} move={move} />}
          {captured > 0 && <span class="unseen"> {t.spoken.captured(captured)}</span>}
        </p>
        <button
          type="button"
          class="button quiet numbers"
          data-shown={numbers.value.shown}
          title={t.study.numbers[numbers.value.shown]}
          aria-label={t.study.numbers[numbers.value.shown]}
          onClick={cycleNumbers}
        >
          {t.study.numbersSign[numbers.value.shown]}
        </button>
        <button
          type="button"
          class="button quiet"
          aria-expanded={shown}
          disabled={secretive}
          onClick={() => {
            tree.value = { shown: !shown };
          }}
        >
          {t.study.tree}
          <Icon name={shown ? "down" : "up"} />
        </button>
      </div>
      {shown && <GameTree game={game} study={study} />}
      <div class="stepper-row">
        {button("first", 0)}
        {button("previous", Math.max(0, depth - 1))}
        <input
          type="range"
          min={0}
          max={last}
          value={depth}
          aria-label={t.study.slider}
          aria-valuetext={position}
          onInput={(event) => study.seek(event.currentTarget.valueAsNumber)}
        />
        {button("next", Math.min(last, depth + 1))}
        {button("last", last)}
      </div>
    </div>
  );
}
