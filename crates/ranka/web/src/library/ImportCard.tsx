import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Repaired, Skipped } from "../api/generated";
import { Link } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { currentImport, type Import } from "./importing";

const SHOWN_AT_ONCE = 100;

interface FileListProps<T> {
  files: readonly T[];
  label(n: number): string;
  detail(file: T): ComponentChildren;
}

function FileList<T extends { name: string }>({ files, label, detail }: FileListProps<T>) {
  const [shown, setShown] = useState(0);
  if (files.length === 0) return null;
  return (
    <details onToggle={(event) => setShown(event.currentTarget.open ? SHOWN_AT_ONCE : 0)}>
      <summary>{label(files.length)}</summary>
      <dl>
        {files.slice(0, shown).map((file, index) => (
          <div key={index}>
            <dt>{file.name}</dt>
            <dd class="muted">{detail(file)}</dd>
          </div>
        ))}
        {shown > 0 && files.length > shown && (
          <div>
            <Button label={t.library.more} onClick={() => setShown(shown + 5 * SHOWN_AT_ONCE)} />
          </div>
        )}
      </dl>
    </details>
  );
}

function whySkipped({ known, problem }: Skipped) {
  return known ? <Link to={gamePath(known.id)}>{t.importing.sameAs(known.title)}</Link> : problem;
}

function repairs({ id, warnings }: Repaired) {
  return (
    <>
      {warnings.join("; ")} · <Link to={gamePath(id)}>{t.importing.look}</Link>
    </>
  );
}

function headline({ stage, added }: Import): string {
  if (stage === "running") return t.importing.running;
  return stage === "stopped" ? t.importing.stopped : t.importing.added(added);
}

/** How the import goes, and afterwards what it repaired and left out. */
export function ImportCard() {
  const state = currentImport.value;
  if (!state) return null;
  const { stage, done, added, versions, failure } = state;
  const isRunning = stage === "running";
  const dismiss = () => {
    currentImport.value = null;
  };
  return (
    <section class="import-card" aria-label={t.importing.title}>
      <header>
        <strong role="status">{headline(state)}</strong>
        <Button
          class="quiet"
          label={isRunning ? t.importing.stop : t.importing.dismiss}
          onClick={isRunning ? state.stop : dismiss}
        />
      </header>
      {isRunning && done === undefined && <progress aria-label={t.importing.running} />}
      {isRunning && done !== undefined && (
        <progress aria-label={t.importing.running} value={done} />
      )}
      {isRunning && <p class="muted">{t.importing.soFar(added)}</p>}
      {failure && (
        <p class="problem" role="alert">
          {failure}
        </p>
      )}
      {(failure || stage === "stopped") && <p class="muted">{t.importing.again}</p>}
      {!isRunning && versions > 0 && <p class="muted">{t.importing.versions(versions)}</p>}
      <FileList files={state.repaired} label={t.importing.repaired} detail={repairs} />
      <FileList files={state.known} label={t.importing.known} detail={whySkipped} />
      <FileList files={state.unreadable} label={t.importing.unreadable} detail={whySkipped} />
    </section>
  );
}
