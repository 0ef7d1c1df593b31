import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Colour, Correction, GameView, NodeView } from "../api/generated";
import { COLOURS, other } from "../game/seats";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import type { Chosen, RecordBoard } from "./recordBoard";

/** The oldest open question, with a button for each answer. */
export function QuestionCard({ board, game }: { board: RecordBoard; game: GameView }) {
  const [question, ...later] = game.recording?.questions ?? [];
  const card = useRef<HTMLElement>(null);
  // A phone on its side has little room for the panel.
  useLayoutEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), [question?.id]);
  if (!question) return null;
  return (
    <section ref={card} class="question" aria-label={t.correcting.question}>
      <p>
        {question.text} {later.length > 0 && <small>{t.correcting.more(later.length)}</small>}
      </p>
      <div class="answers" key={question.id}>
        {question.answers.map((label, answer) => (
          <Button
            key={label}
            label={label}
            disabled={board.sending.value}
            onClick={() => board.send({ type: "answer", question: question.id, answer })}
          />
        ))}
      </div>
    </section>
  );
}

interface Choice {
  label: string;
  run(): void;
}

interface StepProps {
  board: RecordBoard;
  headline: string;
  detail?: string;
  choices: readonly Choice[];
  leave: Choice;
  children?: ComponentChildren;
}

function Step({ board, headline, detail, choices, leave, children }: StepProps) {
  return (
    <>
      <div class="panel-body snug">
        <div class="status" role="status">
          <h2>{headline}</h2>
          {detail && <p class="muted">{detail}</p>}
        </div>
        {children}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          {choices.map(({ label, run }) => (
            <Button key={label} label={label} disabled={board.sending.value} onClick={run} />
          ))}
          <Button label={leave.label} onClick={leave.run} />
        </div>
      </div>
    </>
  );
}

interface PointProps {
  board: RecordBoard;
  chosen: Chosen;
}

function partsOf({ board, chosen }: PointProps) {
  return {
    at: chosen.game.board.pointNames[chosen.point] ?? "",
    choice: (label: string, correction: Correction): Choice => ({
      label,
      run: () => board.send(correction, chosen.game.seq),
    }),
    leave: {
      label: t.common.cancel,
      run() {
        board.chosen.value = null;
      },
    },
  };
}

/** In the list of times at which a missing stone was played. */
const BEFORE_THE_GAME = 0;

function EmptyPoint(props: PointProps) {
  const { at, choice, leave } = partsOf(props);
  const next = props.chosen.game.moves.length + 1;
  const [number, setNumber] = useState(next);
  const add = (colour: Colour): Correction =>
    number === BEFORE_THE_GAME
      ? { type: "set-up", at, colour }
      : { type: "add", at, colour, number: number === next ? undefined : number };
  const times = Array.from({ length: next + 1 }, (_, back) => next - back).map((value) => ({
    value,
    label: value === BEFORE_THE_GAME ? t.correcting.atStart : t.correcting.asMove(value, next),
  }));
  return (
    <Step
      board={props.board}
      headline={t.correcting.add(at)}
      choices={COLOURS.map((colour) => choice(t.colours[colour], add(colour)))}
      leave={leave}
    >
      <Select<number>
        label={t.correcting.when}
        value={number}
        options={times}
        onChange={setNumber}
      />
    </Step>
  );
}

function PlacedStone({ origin, ...props }: PointProps & { origin: NodeView }) {
  const { board, chosen } = props;
  const { at, choice, leave } = partsOf(props);
  const words = t.correcting;
  const { move, moveNumber: number } = origin;
  if (!move) {
    const colour = other(origin.added.find((s) => s.point === chosen.point)?.colour ?? "black");
    const choices = [
      choice(words.recolour[colour], { type: "set-up", at, colour }),
      choice(words.remove, { type: "set-up", at }),
    ];
    return <Step {...{ board, choices, leave }} headline={words.fromStart(at)} />;
  }
  if (chosen.shifting)
    return <Step {...{ board, leave }} headline={words.where(number)} choices={[]} />;
  const shift = () => {
    board.chosen.value = { ...chosen, shifting: true };
  };
  return (
    <Step
      {...{ board, leave }}
      headline={words.stone(number, t.colours[move.colour], at)}
      choices={[
        { label: words.shift, run: shift },
        choice(words.remove, { type: "take-back", number }),
      ]}
    />
  );
}

/** The panel's body and foot while the record is corrected by hand. */
export function Corrections({ board, game }: { board: RecordBoard; game: GameView }) {
  const chosen = board.chosen.value;
  if (chosen?.origin) return <PlacedStone board={board} chosen={chosen} origin={chosen.origin} />;
  if (chosen) return <EmptyPoint key={chosen.point} board={board} chosen={chosen} />;
  const last = game.moves.length;
  const takeBack = {
    label: t.correcting.takeBack(last),
    run: () => board.send({ type: "take-back" }),
  };
  const done = () => {
    board.correcting.value = false;
  };
  return (
    <Step
      board={board}
      headline={t.correcting.heading}
      detail={t.correcting.detail}
      choices={last > 0 ? [takeBack] : []}
      leave={{ label: t.correcting.done, run: done }}
    />
  );
}
