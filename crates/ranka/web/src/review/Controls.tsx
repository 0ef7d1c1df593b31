/** Starting, stopping and saving a review, and choosing who does it. */
import { useState } from "preact/hooks";
import { client } from "../api";
import type { GameView, Review } from "../api/generated";
import { labelOf } from "../game/wording";
import { downloadSgf } from "../library/GameTools";
import { notifyError } from "../shell/notices";
import { Link } from "../shell/router";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { choose, enginesFor } from "./choices";
import { DEEPEST_VISITS, type Run, USUAL_VISITS } from "./running";

const DEEPER = 4;
/** With its ending, a title stays within the server's limit. */
const TITLE_CHARACTERS = 180;

export const seenMoves = (review: Review) => review.moves.filter(({ loss }) => loss).length;

export function Progress({ run, review }: { run: Run; review?: Review }) {
  const [seen, total] = review ? [seenMoves(review), review.moves.length] : [0, 0];
  if (!run.running.value) {
    if (!review || review.visits >= USUAL_VISITS || total === 0) return null;
    return (
      <Button
        class={seen > 0 ? "pill" : "primary"}
        icon="chart"
        label={seen > 0 ? t.review.resume : t.review.start}
        onClick={run.start}
      />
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

export function Keeping({ game, run, review }: { game: GameView; run: Run; review: Review }) {
  const [saved, setSaved] = useState<string | null>(null);
  const [isSaving, setSaving] = useState(false);
  const { visits, omitted, notes } = review;
  const engine = review.engine ?? t.name;

  async function save() {
    const plain = labelOf(game).replace(t.review.savedTitle(""), "");
    const title = t.review.savedTitle([...plain].slice(0, TITLE_CHARACTERS).join(""));
    const { id } = await client.saveReview(game.id, { engine: review.engine ?? undefined, notes });
    await client.rename(id, title);
    await downloadSgf(id, title);
    setSaved(id);
  }

  return (
    <>
      <p class="muted small">
        {visits > 0 ? t.review.depth(engine, visits) : t.review.partly(engine)}{" "}
        {omitted > 0 && t.review.omitted(omitted)}{" "}
        {game.komi === null && game.handicap < 2 && t.review.noKomi}
      </p>
      <div class="button-row">
        <Button
          icon="download"
          label={t.review.save}
          disabled={isSaving}
          onClick={() => {
            setSaving(true);
            save()
              .catch(notifyError)
              .finally(() => setSaving(false));
          }}
        />
        {visits >= USUAL_VISITS && visits < DEEPEST_VISITS && (
          <Button
            label={t.review.deeper}
            disabled={run.running.value}
            onClick={() => run.start(Math.min(DEEPER * visits, DEEPEST_VISITS))}
          />
        )}
      </div>
      <p class="muted small" aria-live="polite">
        {saved ? t.review.saved : t.review.saveDetail}{" "}
        {saved && <Link to={`/games/${saved}`}>{t.review.openSaved}</Link>}
      </p>
    </>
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
