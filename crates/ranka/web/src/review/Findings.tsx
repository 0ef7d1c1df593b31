/** What a review found: of the move on show, the biggest mistakes, and for each player. */
import type { BoardInfo, Review, ReviewedMove, Tally } from "../api/generated";
import { COLOURS } from "../game/seats";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Stone } from "../ui/Stone";
import { amount, firstPoint, lossText, percent, placeText } from "./figures";
import type { Showing } from "./showing";

interface Props {
  board: BoardInfo;
  onTry(move: ReviewedMove): void;
}

export function LastMove(props: Props & { move?: ReviewedMove; showing: Showing }) {
  const { board, move, showing, onTry } = props;
  const loss = move?.loss;
  return (
    <div class="last-move">
      <p aria-live="polite" aria-atomic="true">
        {loss && (
          <>
            <strong class={`graded grade-${loss.grade}`}>{t.review.grades[loss.grade]}</strong>{" "}
            {loss.grade !== "best" && <span class="muted small">{lossText(loss)}</span>}
          </>
        )}
      </p>
      {move?.better && (
        <>
          <button type="button" class="button pill" {...showing.button("better")}>
            {t.review.better(placeText(board, firstPoint(move.better)))}
          </button>
          <Button class="pill" label={t.review.tryAgain} onClick={() => onTry(move)} />
        </>
      )}
    </div>
  );
}

interface MistakesProps extends Props {
  review: Review;
  node: number;
  onVisit(node: number): void;
}

export function Mistakes({ board, review, node, onVisit, onTry }: MistakesProps) {
  const moves = review.mistakes.flatMap((index) => review.moves[index] ?? []);
  if (moves.length === 0) {
    const isWhole = review.moves.every(({ loss }) => loss);
    return <p class="muted">{isWhole ? t.review.noMistakes : t.review.noMistakesYet}</p>;
  }
  return (
    <ul class="mistakes" aria-label={t.review.pane.mistakes}>
      {moves.map((move) => {
        const { number, colour, loss, better } = move;
        if (!loss || !better) return null;
        const at = placeText(board, move.point);
        return (
          <li key={number}>
            <button
              type="button"
              class={`row ${move.node === node ? "shown" : ""}`}
              aria-label={t.review.mistake(number, t.colours[colour], at, lossText(loss))}
              aria-current={move.node === node}
              onClick={() => onVisit(move.node)}
            >
              <span>
                <Stone colour={colour} /> {number}
              </span>
              <span class={`graded grade-${loss.grade}`}>−{amount(loss)}</span>
              <span>
                {at} <span class="muted">→ {placeText(board, firstPoint(better))}</span>
              </span>
            </button>
            <button
              type="button"
              class="button quiet"
              aria-label={t.review.tryAgainAt(number)}
              onClick={() => onTry(move)}
            >
              {t.review.tryAgain}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

const PARTS = ["opening", "middle", "end", "whole"] as const;

export function Summary({ review: { summary, start } }: { review: Review }) {
  const row = (label: string, part: (typeof PARTS)[number], text: (tally: Tally) => string) => (
    <tr key={label} class={label === t.review.parts.whole ? "total" : undefined}>
      <th scope="row">{label}</th>
      {COLOURS.map((colour) => {
        const tally = summary[colour][part];
        return <td key={colour}>{tally.moves > 0 ? text(tally) : "–"}</td>;
      })}
    </tr>
  );
  return (
    <table class="review-summary">
      <thead>
        <tr>
          <th scope="col">{start?.lead === null ? t.review.meanRate : t.review.meanPoints}</th>
          {COLOURS.map((colour) => (
            <th key={colour} scope="col">
              <Stone colour={colour} /> {t.colours[colour]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {PARTS.map((part) => row(t.review.parts[part], part, amount))}
        {row(t.review.bestShare, "whole", ({ best, moves }) => percent(best / moves))}
        {row(t.review.mistakeCount, "whole", ({ mistakes }) => `${mistakes}`)}
      </tbody>
    </table>
  );
}
