/** Starting, stopping and saving a review, and choosing who does it. */
import { useState } from "preact/hooks";
import { client } from "../api";
import type { GameView, Review } from "../api/generated";
import { labelOf } from "../game/wording";
import { downloadSgf } from "../library/GameTools";
import { notify, notifyError } from "../shell/notices";
import { navigate } from "../shell/router";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { choose, enginesFor } from "./choices";
import { DEEPEST_VISITS, type Run } from "./running";

const DEEPER = 4;
/** With its ending, a title stays within the server's limit. */
const TITLE_CHARACTERS = 180;

export const seenMoves = (review: Review) => review.moves.filter(({ loss }) => loss).length;

function SaveButton({ game, review }: { game: GameView; review: Review }) {
  const [saved, setSaved] = useState<{ id: string; review: Review }>();
  const [isSaving, setSaving] = useState(false);

  async function save() {
    const plain = labelOf(game).replace(t.review.savedTitle(""), "");
    const title = t.review.savedTitle([...plain].slice(0, TITLE_CHARACTERS).join(""));
    const request = { engine: review.engine ?? undefined, notes: review.notes };
    const { id } = await client.saveReview(game.id, request);
    await client.rename(id, title);
    await downloadSgf(id, title);
    notify(t.review.saved);
    setSaved({ id, review });
  }

  function press() {
    if (saved?.review === review) return navigate(`/games/${saved.id}`);
    if (isSaving) return;
    setSaving(true);
    save()
      .catch(notifyError)
      .finally(() => setSaving(false));
  }

  return (
    <button type="button" class="button pill" title={t.review.saveDetail} onClick={press}>
      {saved?.review === review ? t.review.openSaved : t.review.save}
    </button>
  );
}

/** The way into a review, its progress, and what can be done with it afterwards. */
export function Controls({ game, run, review }: { game: GameView; run: Run; review?: Review }) {
  const [seen, total] = review ? [seenMoves(review), review.moves.length] : [0, 0];
  if (!run.running.value) {
    if (!review || total === 0) return null;
    if (seen === 0) {
      return <Button class="primary" icon="chart" label={t.review.start} onClick={run.start} />;
    }
    const { visits } = review;
    const isDone = visits >= run.visits.value;
    const aim = isDone ? Math.min(DEEPER * visits, DEEPEST_VISITS) : undefined;
    return (
      <div class="button-row">
        <Button
          class="pill"
          label={isDone ? t.review.deeper : t.review.resume}
          disabled={visits >= DEEPEST_VISITS}
          onClick={() => run.start(aim)}
        />
        <SaveButton game={game} review={review} />
      </div>
    );
  }
  const isFirst = seen < total || !review;
  const done = isFirst ? seen : review.settled;
  return (
    <div class="review-progress">
      <span class="muted small">{t.review[isFirst ? "firstPass" : "deepening"](done, total)}</span>
      <progress aria-label={t.review.progress} max={total || 1} value={done} />
      <Button class="pill" label={t.review.stop} onClick={run.stop} />
    </div>
  );
}

/** What the figures rest on. */
export function Basis({ game, review }: { game: GameView; review: Review }) {
  const { visits, omitted } = review;
  const engine = review.engine ?? t.name;
  return (
    <p class="muted small">
      {visits > 0 ? t.review.depth(engine, visits) : t.review.partly(engine)}{" "}
      {omitted > 0 && t.review.omitted(omitted)}{" "}
      {game.komi === null && game.handicap < 2 && t.review.noKomi}
    </p>
  );
}

export function AnalyserChoice({ game, engine }: { game: GameView; engine?: string }) {
  const others = enginesFor(game).map(({ name, analyses }) => ({
    value: name,
    label: analyses === false ? t.review.cannotAnalyse(name) : name,
  }));
  if (others.length === 0) return null;
  return (
    <Select
      label={t.review.analyser}
      value={engine ?? ""}
      options={[{ value: "", label: t.name }, ...others]}
      onChange={(engine) => choose({ engine })}
    />
  );
}
