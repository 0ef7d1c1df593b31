import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import type { RatingChart } from "../api/generated";
import { PlayerField } from "../library/PlayerField";
import { search } from "../library/search";
import { download } from "../shell/download";
import { Trouble, useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import "./ratings.css";

const MOST_SUGGESTED = 6;
/** A saved chart is as wide on a phone as anywhere. */
const SAVED_WIDTH = 880;

const rankedPlayers = (signal: AbortSignal) => client.players("", true, signal);

/** Part of a name, as a search takes it, stands for whoever of that name has the most games. */
async function chartOf(typed: string, width: number, signal: AbortSignal): Promise<RatingChart> {
  const chart = await client.ratings(typed, width, signal);
  if (chart.type !== "unknown") return chart;
  const [likeliest] = await client.players(typed, true, signal);
  return likeliest ? client.ratings(likeliest.name, width, signal) : chart;
}

interface NamesProps {
  label: string;
  names: readonly string[];
  chosen?: string;
  onChoose(name: string): void;
}

function Names({ label, names, chosen, onChoose }: NamesProps) {
  return (
    <fieldset class="variations" aria-label={label}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          class="button"
          aria-current={name === chosen}
          onClick={() => onChoose(name)}
        >
          <span>{name}</span>
        </button>
      ))}
    </fieldset>
  );
}

function Chart({ chart, onClose }: { chart: RatingChart & { type: "chart" }; onClose(): void }) {
  const { player, svg, omitted } = chart;
  async function save() {
    const wide = await client.ratings(player, SAVED_WIDTH).catch(() => chart);
    const drawing = wide.type === "chart" ? wide.svg : svg;
    download(new Blob([drawing], { type: "image/svg+xml" }), t.ratings.fileName(player));
  }
  function showGames() {
    search.value = { player: `"${player}"`, order: "newest" };
    onClose();
  }
  // The page's policy allows no style sheet in it, and the page's own gives the theme's colours.
  const drawing = { __html: svg.replace(/<style>.*?<\/style>/, "") };
  return (
    <>
      <div class="rating-chart" dangerouslySetInnerHTML={drawing} />
      <div class="rating-foot">
        <Button class="quiet" icon="download" label={t.ratings.save} onClick={save} />
        <Button class="quiet" icon="search" label={t.ratings.toGames} onClick={showGames} />
        {omitted > 0 && <p class="muted small">{t.ratings.omitted(omitted)}</p>}
      </div>
    </>
  );
}

/** One player's rank or rating over time, at first of whoever is searched for or occurs most. */
export function RatingsDialog({ onClose }: { onClose(): void }) {
  const suggested = useLoaded(rankedPlayers);
  const names = suggested.value?.slice(0, MOST_SUGGESTED).map(({ name }) => name);
  const [typed, setTyped] = useState(search.peek().player?.replaceAll('"', "") ?? "");
  const player = typed.trim() || names?.[0];

  const area = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const watcher = new ResizeObserver(() => setWidth(area.current?.clientWidth ?? 0));
    if (area.current) watcher.observe(area.current);
    return () => watcher.disconnect();
  }, []);
  const ask = useCallback(
    async (signal: AbortSignal) => {
      const name = player ?? "";
      return { name, chart: await chartOf(name, width, signal) };
    },
    [player, width],
  );
  const loaded = useLoaded(player && width ? ask : null);
  const { name = "", chart } = (player && loaded.value) || {};

  return (
    <Dialog title={t.ratings.title} onClose={onClose}>
      <div class="rating-choice">
        {names?.length !== 0 && (
          <PlayerField ranked label={t.ratings.player} value={typed} onChange={setTyped} />
        )}
        <Names
          label={t.ratings.suggested}
          names={names ?? []}
          chosen={chart?.type === "chart" ? chart.player : undefined}
          onChoose={setTyped}
        />
      </div>
      <div ref={area} class={names?.length === 0 ? "ratings" : "ratings roomy"} aria-live="polite">
        <Trouble with={suggested.error ? suggested : loaded} />
        {!player && names && <p class="muted">{t.ratings.nobody}</p>}
        {chart?.type === "chart" && <Chart chart={chart} onClose={onClose} />}
        {chart?.type === "unranked" && <p class="muted">{t.ratings.unranked(name)}</p>}
        {chart?.type === "unknown" && (
          <>
            <p class="muted">
              {t.ratings.unknown(name)} {chart.near.length > 0 && t.ratings.near}
            </p>
            <Names label={t.ratings.near} names={chart.near} onChoose={setTyped} />
          </>
        )}
      </div>
    </Dialog>
  );
}
