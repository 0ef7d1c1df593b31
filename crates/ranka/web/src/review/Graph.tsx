import { useId, useMemo, useState } from "preact/hooks";
import type { Review } from "../api/generated";
import { t } from "../strings";
import { heightOf, outlooksOf, pathsOf, scaleOf } from "./curves";
import { isSerious, leadText, winRateText } from "./figures";

interface Props {
  review: Review;
  /** How many of its moves lead to the position on show. */
  played: number;
  onSeek(played: number): void;
}

/** Room for a dot at the top or the bottom. */
const HEIGHT = 1.08;

function Curves({ review, scale }: { review: Review; scale: number | null }) {
  const id = useId();
  const { length } = review.moves;
  const outlooks = outlooksOf(review);
  const filled = outlooks.map((outlook) => heightOf(outlook, scale));
  const { area } = pathsOf(filled);
  const rates = pathsOf(outlooks.map((outlook) => heightOf(outlook, null)));
  return (
    <>
      {(["black", "white"] as const).map((colour) => (
        <g key={colour}>
          <clipPath id={id + colour}>
            <rect x={0} y={colour === "black" ? -HEIGHT : 0} width={length} height={HEIGHT} />
          </clipPath>
          <path class={`graph-area ${colour}`} d={area} clip-path={`url(#${id}${colour})`} />
        </g>
      ))}
      <path class="graph-axis" d={`M0 0H${length}`} />
      <path class="graph-rate" d={rates.line} />
      {review.mistakes.map((index) => {
        const [loss, height] = [review.moves[index]?.loss ?? null, filled[index + 1] ?? 0];
        const dot = `M${index + 1} ${height}h0.001`;
        return <path key={index} class={`graph-dot grade-${loss?.grade}`} d={dot} />;
      })}
    </>
  );
}

/** The lead and the win rate through a game. It is also a slider. */
export function Graph({ review, played, onSeek }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const keysId = useId();
  const { length } = review.moves;
  const outlooks = useMemo(() => outlooksOf(review), [review]);
  const scale = useMemo(() => scaleOf(outlooks), [outlooks]);
  const curves = useMemo(() => <Curves review={review} scale={scale} />, [review, scale]);
  const [told, here] = [outlooks[pointed ?? played], outlooks[played]];
  const standing = here ? [leadText(here), winRateText(here)].filter(Boolean).join(", ") : "";

  function follow(event: PointerEvent & { currentTarget: HTMLElement }, lifts = false) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - left) / width));
    const move = Math.round(share * length);
    if (event.pointerType !== "touch") setPointed(move);
    if ((lifts || event.buttons === 1) && move !== played) onSeek(move);
  }

  function press(event: KeyboardEvent) {
    const serious = review.moves.filter(({ loss }) => isSerious(loss)).map(({ number }) => number);
    const targets: Record<string, number | undefined> = {
      ArrowUp: serious.find((number) => number > played) ?? played,
      ArrowDown: serious.findLast((number) => number < played) ?? played,
    };
    const target = targets[event.key];
    setPointed(null);
    if (target === undefined) return;
    event.preventDefault();
    onSeek(target);
  }

  return (
    <div class="graph">
      <div
        class="graph-plot"
        role="slider"
        tabIndex={0}
        aria-label={t.review.graph}
        aria-describedby={keysId}
        aria-valuemin={0}
        aria-valuemax={length}
        aria-valuenow={played}
        aria-valuetext={t.review.graphValue(played, standing)}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          // A finger may be about to scroll, so it counts when it moves along or lifts.
          if (event.pointerType !== "touch") follow(event);
        }}
        onPointerMove={follow}
        onPointerUp={(event) => follow(event, true)}
        onPointerLeave={() => setPointed(null)}
        onKeyDown={press}
      >
        <svg
          viewBox={`0 ${-HEIGHT} ${length} ${2 * HEIGHT}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          {curves}
          {pointed !== null && <path class="graph-axis" d={`M${pointed} -2V2`} />}
          <path class="graph-cursor" d={`M${played} -2V2`} />
        </svg>
        {(["black", "white"] as const).map((colour) => (
          <span key={colour} class={`graph-end ${colour}`} aria-hidden="true">
            {scale === null ? t.colours[colour] : t.review.lead(t.colours[colour], `${scale}`)}
          </span>
        ))}
      </div>
      <p id={keysId} hidden>
        {t.review.graphKeys}
      </p>
      <p class="graph-key small" aria-hidden="true">
        <span class="muted">{t.review.graphAt(pointed ?? played)}</span>
        {told && scale !== null && <span class="key-lead">{leadText(told)}</span>}
        {told && <span class="key-rate">{winRateText(told)}</span>}
      </p>
    </div>
  );
}
