import { computed } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { t } from "../strings";
import { type DeskProps, type Layer, useLayer } from "../study/desk";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { choices, choose, SIDES } from "./choices";
import { Guessing } from "./guessing";
import { Verdict } from "./Verdict";

const sides = computed(() => choices.value.sides);

function Standing({ guessing }: { guessing: Guessing }) {
  const words = t.practice.guess;
  const [asked, outcome] = [guessing.asked.value, guessing.outcome.value];
  const { first, asked: total, run } = guessing.score.value;
  const score = total > 0 ? words.score(first, total, run) : words.help;
  if (guessing.isLookingBack)
    return <Verdict sign={null} title={words.back} detail={words.backHelp} />;
  if (guessing.isOver)
    return <Verdict sign={null} title={words.over} detail={total ? score : ""} />;
  if (asked && guessing.misses.value.length > 0) {
    const title = outcome === "variation" ? words.variation : words.missed;
    return <Verdict sign="wrong" title={title} detail={words.hint} />;
  }
  const turn = asked ? words.ask(t.colours[asked.colour]) : words.waiting;
  const isFound = outcome === "first" || outcome === "found";
  return (
    <Verdict
      sign={isFound ? "right" : (asked?.colour ?? null)}
      title={isFound ? words.found(asked && t.colours[asked.colour]) : turn}
      detail={outcome === "ahead" ? words.ahead : score}
    />
  );
}

export function Guess({ game: { nodes }, study }: DeskProps) {
  const guessing = useMemo(() => new Guessing(nodes, study, sides), [nodes, study]);
  useLayoutEffect(() => guessing.begin(), [guessing]);
  useLayer(
    useMemo(
      (): Layer => ({
        secretive: true,
        over: (state) => guessing.over(state),
        hover: guessing.table.hover,
        pick: (point) => guessing.guess(point),
      }),
      [guessing],
    ),
  );
  const words = t.practice.guess;
  const { isLookingBack } = guessing;
  return (
    <>
      <Standing guessing={guessing} />
      <div class="button-row halves">
        <Button
          icon={isLookingBack ? "play" : "eye"}
          label={isLookingBack ? words.resume : words.show}
          disabled={guessing.isOver}
          onClick={() => (isLookingBack ? guessing.resumeHere() : guessing.giveUp())}
        />
        <Button icon="rotate" label={words.restart} onClick={() => guessing.restart()} />
      </div>
      <Segments
        label={words.sides}
        value={sides.value}
        options={SIDES.map((value) => ({
          value,
          label: value === "both" ? words.both : t.colours[value],
        }))}
        onChange={(sides) => choose({ sides })}
      />
    </>
  );
}
