import { useEffect, useState } from "preact/hooks";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import { Button } from "../ui/Button";
import { Slider, Switch } from "../ui/fields";
import { choices, choose, PACES } from "./choices";

export function Autoplay({ study }: DeskProps) {
  const [playing, setPlaying] = useState(false);
  const { seconds, waits } = choices.value;
  const current = study.current.value;
  const isAtEnd = study.next.value === undefined;

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => {
      study.step(1);
      if (study.next.peek() === undefined || (waits && study.node.peek().comment))
        setPlaying(false);
    }, 1000 * seconds);
    return () => clearTimeout(timer);
  }, [playing, current, seconds, waits, study]);

  function toggle() {
    if (!playing && isAtEnd) study.seek(0);
    setPlaying(!playing);
  }

  const words = t.practice.autoplay;
  const { comment } = study.node.value;
  return (
    <>
      <div class="autoplay">
        <Button
          class="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? words.pause : isAtEnd ? words.replay : words.play}
          disabled={study.lastDepth.value === 0}
          onClick={toggle}
        />
        <Slider
          label={words.speed}
          text={words.pace(seconds)}
          value={PACES.indexOf(seconds)}
          min={0}
          max={PACES.length - 1}
          onChange={(index) => choose({ seconds: PACES[index] ?? seconds })}
        />
      </div>
      <Switch label={words.waits} checked={waits} onChange={(waits) => choose({ waits })} />
      {comment && <p class="comment">{comment}</p>}
    </>
  );
}
