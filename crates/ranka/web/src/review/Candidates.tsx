import type { Analysis, BoardInfo } from "../api/generated";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { choices, choose } from "./choices";
import { amount, outlookOf, percent, placeText, signed } from "./figures";
import { LIVE_VISITS, type Live } from "./live";
import type { Showing } from "./showing";

function Toggle({ name }: { name: "live" | "territory" }) {
  const on = choices.value[name];
  return (
    <button
      type="button"
      class="button pill"
      aria-pressed={on}
      title={t.review[`${name}Detail`]}
      onClick={() => choose({ [name]: !on })}
    >
      {t.review[name]}
    </button>
  );
}

interface ListProps {
  board: BoardInfo;
  analysis: Analysis;
  showing: Showing;
}

function List({ board, analysis: { candidates, colour, outlook }, showing }: ListProps) {
  const { columns } = t.review;
  const hasLead = outlook.lead !== null;
  return (
    <div class="candidates">
      <p class="candidate muted small" aria-hidden="true">
        <span>{t.review.candidates(t.colours[colour])}</span>
        <span>{columns.winRate}</span>
        <span>{hasLead && columns.lead}</span>
        <span>{columns.loss}</span>
        <span>{columns.visits}</span>
      </p>
      <ul aria-label={t.review.candidates(t.colours[colour])}>
        {candidates.map(({ point, outlook, loss, visits, variation }) => {
          const { winRate, lead } = outlookOf(colour, outlook);
          const [at, leadText] = [placeText(board, point), lead === null ? null : signed(lead)];
          const then = variation.moves.slice(1).map((move) => placeText(board, move.point));
          return (
            <li key={point ?? "pass"}>
              <button
                type="button"
                class={`candidate row ${showing.shown === point ? "shown" : ""}`}
                aria-label={t.review.candidate(at, percent(winRate), leadText)}
                aria-description={then.length > 0 ? t.review.variation(then) : undefined}
                {...showing.button(point)}
              >
                <span class={`graded grade-${loss.grade}`}>{at}</span>
                <span>{percent(winRate)}</span>
                <span>{leadText}</span>
                <span>{loss.grade !== "best" && amount(loss)}</span>
                <span class="muted">{visits}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

interface Props extends Omit<ListProps, "analysis"> {
  live: Live;
  /** A review of the whole game comes first. */
  isHeldBack: boolean;
  onRetry(): void;
}

function depthText({ analysis, isFinal }: Live, isHeldBack: boolean): string {
  if (!analysis) return t.review.thinking;
  if (isFinal) return t.review.rested(analysis.visits);
  return isHeldBack ? t.review.waiting : t.review.visits(analysis.visits, LIVE_VISITS);
}

/** Live analysis of the position on show. */
export function Candidates({ board, live, showing, isHeldBack, onRetry }: Props) {
  const { analysis, problem } = live;
  const on = choices.value;
  return (
    <>
      <div class="button-row halves">
        <Toggle name="live" />
        <Toggle name="territory" />
      </div>
      {on.territory && analysis?.estimate === null && (
        <p class="muted small">{t.review.noTerritory}</p>
      )}
      {on.live && analysis && <List board={board} analysis={analysis} showing={showing} />}
      {problem ? (
        <>
          <p class="problem small" role="alert">
            {problem}
          </p>
          <Button class="pill" label={t.review.retry} onClick={onRetry} />
        </>
      ) : (
        on.live && (
          <p class="muted small">
            {depthText(live, isHeldBack)} {analysis && t.review.pointAt}
          </p>
        )
      )}
    </>
  );
}
