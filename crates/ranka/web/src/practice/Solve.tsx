import { useLayoutEffect, useMemo } from "preact/hooks";
import { t } from "../strings";
import { type DeskProps, type Layer, useLayer } from "../study/desk";
import { Button } from "../ui/Button";
import { Solving } from "./solving";
import { Verdict } from "./Verdict";

function Standing({ solving }: { solving: Solving }) {
  const words = t.practice.solve;
  const { solver } = solving.problem.value;
  const phase = solving.phase.value;
  const turn = words.turn(t.colours[solver]);
  if (phase === "right") return <Verdict sign="right" {...words.right} />;
  if (phase === "wrong" || phase === "unknown") return <Verdict sign="wrong" {...words[phase]} />;
  if (phase === "shown") return <Verdict sign={null} {...words.shown} />;
  if (phase !== "replying") return <Verdict sign={solver} title={turn} detail={words[phase]} />;
  const other = solver === "black" ? "white" : "black";
  return <Verdict sign={other} title={words.replying(t.colours[other])} />;
}

function Pager({ solving }: { solving: Solving }) {
  const words = t.practice.solve;
  const [index, count] = [solving.index.value, solving.starts.length];
  const turn = (icon: "previous" | "next", to: number) => (
    <Button
      iconOnly
      class="quiet"
      icon={icon}
      label={words[icon]}
      disabled={to < 0 || to >= count}
      onClick={() => solving.open(to)}
    />
  );
  return (
    <div class="problem-pager">
      {turn("previous", index - 1)}
      <span class="muted small">{words.count(index + 1, count, solving.solved.value.size)}</span>
      {turn("next", index + 1)}
    </div>
  );
}

export function Solve({ game: { nodes }, study }: DeskProps) {
  const solving = useMemo(() => new Solving(nodes, study), [nodes, study]);
  useLayoutEffect(() => solving.begin(), [solving]);
  const isOpen = solving.isOpen.value;
  useLayer(
    useMemo((): Layer => {
      const over: Layer["over"] = (state) => solving.over(state);
      if (isOpen) return { over };
      const { hover } = solving.table;
      return {
        secretive: true,
        over,
        hover,
        pick: (at) => solving.play(at),
        pass: () => solving.play(null),
      };
    }, [solving, isOpen]),
  );
  const words = t.practice.solve;
  const next = solving.index.value + 1;
  const goesOn = isOpen && next < solving.starts.length;
  const { comment } = solving;
  return (
    <>
      <Standing solving={solving} />
      {comment && <p class="comment">{comment}</p>}
      <div class="button-row" data-unsolved={isOpen ? undefined : ""}>
        <Button
          class={solving.phase.value === "wrong" ? "primary" : ""}
          icon="rotate"
          label={words.again}
          onClick={() => solving.open()}
        />
        {solving.mayPass && !isOpen && (
          <Button label={words.pass} onClick={() => solving.play(null)} />
        )}
        <Button
          class={goesOn ? "primary" : ""}
          icon={goesOn ? "next" : "eye"}
          label={goesOn ? words.goOn : words.show}
          onClick={() => (goesOn ? solving.open(next) : solving.showSolution())}
        />
      </div>
      {solving.starts.length > 1 && <Pager solving={solving} />}
    </>
  );
}
