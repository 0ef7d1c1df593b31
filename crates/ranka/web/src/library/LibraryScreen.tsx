import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import type { LibraryOrder } from "../api/generated";
import { GAMES_A_PAGE } from "../api/keeping";
import { useShowcase } from "../home/showcase";
import { chooseNewGame } from "../new-game/start";
import { RemovedNote } from "../people/RemovedNote";
import { KeepingNote } from "../pocket/notes";
import { RatingsDialog } from "../ratings/RatingsDialog";
import { openDialog } from "../shell/dialogs";
import { download } from "../shell/download";
import { IS_POCKET } from "../shell/edition";
import { Trouble, useLoaded } from "../shell/loading";
import { notify, notifyError } from "../shell/notices";
import { usePageTitle } from "../shell/router";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { GameRow } from "./GameRow";
import { ImportCard } from "./ImportCard";
import { ImportDialog } from "./ImportDialog";
import { Places } from "./Places";
import { SearchForm } from "./SearchForm";
import { asked, changeSearch, clearSearch, isNarrowed, revision, search } from "./search";
import "./library.css";

const ORDERS = Object.entries(t.search.orders).map(([value, label]) => ({
  value: value as LibraryOrder,
  label,
}));

function Tools({ found }: { found: number }) {
  const [isExporting, setExporting] = useState(false);
  async function exportFound() {
    setExporting(true);
    notify(t.library.exporting(found));
    try {
      const archive = await client.exportGames({ ...asked(search.value), offset: undefined });
      download(archive, t.library.exportName(new Date().toISOString().slice(0, 10)));
      notify(t.library.exported(found));
    } catch (error) {
      notifyError(error);
    }
    setExporting(false);
  }
  return (
    <div class="button-row library-tools">
      <Button
        icon="upload"
        label={t.library.import}
        onClick={() => openDialog((close) => <ImportDialog onClose={close} />)}
      />
      <Button
        icon="download"
        label={t.library.export}
        disabled={found === 0 || isExporting}
        onClick={exportFound}
      />
      <Button
        icon="chart"
        label={t.ratings.open}
        onClick={() => openDialog((close) => <RatingsDialog onClose={close} />)}
      />
    </div>
  );
}

function Pages({ offset, total }: { offset: number; total: number }) {
  const next = offset + GAMES_A_PAGE;
  return (
    <nav class="panel-foot pages" aria-label={t.library.pages}>
      <Button
        iconOnly
        icon="previous"
        label={t.library.previous}
        disabled={offset === 0}
        onClick={() => changeSearch({ offset: offset - GAMES_A_PAGE })}
      />
      <span class="small">{t.library.page(offset + 1, Math.min(next, total), total)}</span>
      <Button
        iconOnly
        icon="next"
        label={t.library.next}
        disabled={next >= total}
        onClick={() => changeSearch({ offset: next })}
      />
    </nav>
  );
}

export function LibraryScreen() {
  useShowcase();
  usePageTitle(t.library.heading);
  const query = search.value;
  const offset = query.offset ?? 0;
  const load = useCallback(
    async (signal: AbortSignal) => {
      const library = await client.library(asked(query), signal);
      return { ...library, offset, narrowed: isNarrowed(query) };
    },
    [query, revision.value],
  );
  const loaded = useLoaded(load);
  const page = loaded.value;
  const total = page?.total ?? 0;
  const isEmpty = page?.total === 0 && !page.narrowed;

  const body = useRef<HTMLDivElement>(null);
  useEffect(() => void body.current?.scrollTo(0, 0), [page?.offset]);
  useEffect(() => {
    // The last game of the last page has been deleted.
    if (page?.offset && page.games.length === 0)
      changeSearch({ offset: page.offset - GAMES_A_PAGE });
  }, [page]);

  return (
    <>
      <div ref={body} class="panel-body listing library">
        <Places here="games" />
        <RemovedNote />
        <Tools found={total} />
        <ImportCard />
        {(page ? !isEmpty : isNarrowed(query)) && <SearchForm />}
        <Trouble with={loaded} />
        {isEmpty && (
          <>
            <p class="muted">{t.library.empty}</p>
            <Button class="primary" label={t.newGame.title} onClick={chooseNewGame} />
          </>
        )}
        {page && !isEmpty && (
          <div class="found small">
            <span class="muted" aria-live="polite">
              {page.narrowed ? t.search.found(total) : t.library.games(total)}
            </span>
            {page.narrowed && <Button class="quiet" label={t.search.clear} onClick={clearSearch} />}
            <Select
              label={t.search.order}
              value={query.order ?? "changed"}
              options={ORDERS}
              onChange={(order) => changeSearch({ order })}
            />
          </div>
        )}
        {page?.narrowed && total === 0 && <p class="muted">{t.search.nothing}</p>}
        <ul class="games" aria-busy={loaded.waiting}>
          {page?.games.map((game) => (
            <GameRow key={game.id} game={game} />
          ))}
        </ul>
        {page?.host === false && <p class="muted small">{t.library.guest}</p>}
        {IS_POCKET && <KeepingNote />}
      </div>
      {total > GAMES_A_PAGE && <Pages offset={offset} total={total} />}
    </>
  );
}
