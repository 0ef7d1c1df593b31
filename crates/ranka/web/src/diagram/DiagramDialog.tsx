import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { BoardInfo, DiagramRequest, DiagramView } from "../api/generated";
import { formsOf } from "../board/forms";
import { download } from "../shell/download";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choices, Kinds } from "./Choices";
import { copyText, offerToPrinter, pngOf, showPrintout, svgBlob } from "./exporting";
import { firstWishes, keepHabits, requestOf, type Wishes } from "./wishes";
import "./diagram.css";

/** The newest answer stays on show until the next comes, but is then no longer `current`. */
function useDiagram(id: string, request: DiagramRequest | null) {
  const wanted = JSON.stringify(request);
  const [answer, setAnswer] = useState<{ to?: string; view?: DiagramView; problem?: string }>({});
  useEffect(() => {
    const asked: DiagramRequest | null = JSON.parse(wanted);
    if (!asked) return;
    const asking = new AbortController();
    client.diagram(id, asked, asking.signal).then(
      (view) => asking.signal.aborted || setAnswer({ to: wanted, view }),
      (error) => asking.signal.aborted || setAnswer({ to: wanted, problem: describeError(error) }),
    );
    return () => asking.abort();
  }, [id, wanted]);
  return { ...answer, current: answer.to === wanted ? answer.view : undefined };
}

function Picture({ view: { figures } }: { view: DiagramView }) {
  const [figure] = figures;
  const url = useMemo(() => URL.createObjectURL(svgBlob(figure?.svg ?? "")), [figure]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt={[figure?.caption, ...(figure?.notes ?? [])].join("; ")} />;
}

function Pages({ view: { html } }: { view: DiagramView }) {
  const host = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (host.current) showPrintout(host.current, html);
  }, [html]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
  return <section ref={host} class="pages" aria-label={t.diagram.preview} tabIndex={0} />;
}

function Exports({ view, name, isGame }: { view?: DiagramView; name: string; isGame: boolean }) {
  const words = t.diagram;
  const row = useRef<HTMLDivElement>(null);
  const [told, setTold] = useState<{ of: DiagramView; text: string } | null>(null);
  useLayoutEffect(() => view && offerToPrinter(view.html), [view]);

  /** `act` may return something to tell the player. */
  const button = (
    label: string,
    icon: "download" | "copy" | "print",
    act: (view: DiagramView) => unknown,
  ) => (
    <Button
      label={label}
      icon={icon}
      disabled={!view}
      onClick={async () => {
        if (!view) return;
        const text = await Promise.resolve(act(view)).catch(describeError);
        setTold(typeof text === "string" ? { of: view, text } : null);
      }}
    />
  );
  const save = (extension: string, content: Blob) => download(content, `${name}.${extension}`);
  const svgOf = ({ figures }: DiagramView) => figures[0]?.svg ?? "";
  const file = (text: string, type: string) =>
    new Blob([text], { type: `text/${type};charset=utf-8` });
  return (
    <div ref={row} class="diagram-exports">
      <fieldset class="button-row" aria-label={words.download}>
        {isGame && button(words.html, "download", ({ html }) => save("html", file(html, "html")))}
        {!isGame &&
          button(words.png, "download", async (view) => save("png", await pngOf(svgOf(view))))}
        {!isGame && button(words.svg, "download", (view) => save("svg", svgBlob(svgOf(view))))}
        {button(words.text, "download", ({ text }) => save("txt", file(text, "plain")))}
      </fieldset>
      <div class="button-row">
        {button(words.copy, "copy", async ({ text }) =>
          (await copyText(text, row.current ?? document.body)) ? words.copied : words.uncopied,
        )}
        {button(words.print, "print", () => print())}
      </div>
      <p class="muted small" aria-live="polite">
        {told?.of === view && told?.text}
      </p>
    </div>
  );
}

/** The top left quarter. */
function exampleRegion(board: BoardInfo): string {
  const { width = 0, height = 0 } = formsOf(board).grid ?? {};
  const middle = Math.floor(height / 2) * width + Math.floor(width / 2);
  return `${board.pointNames[0]}:${board.pointNames[middle]}`;
}

function Composer({ game, study }: DeskProps) {
  const [wishes, setWishes] = useState(() =>
    firstWishes(study, (node) => game.nodes[node]?.moveNumber ?? 0),
  );
  function change(changed: Partial<Wishes>) {
    const next = { ...wishes, ...changed };
    keepHabits(next);
    setWishes(next);
  }
  const { view, current, problem } = useDiagram(game.id, requestOf(wishes, study));
  const moves = study.lastMoveNumber.value;
  const isGame = wishes.kind === "game";
  const title = game.title.replace(/\.sgf$/i, "");
  const name = isGame ? title : t.diagram.fileName(title, current?.figures[0]?.caption ?? "");
  return (
    <div class="diagram">
      <Kinds wishes={wishes} moves={moves} change={change} />
      <div class="diagram-preview" aria-busy={!current && !problem}>
        {view && (isGame ? <Pages view={view} /> : <Picture view={view} />)}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
      </div>
      <Choices wishes={wishes} moves={moves} example={exampleRegion(game.board)} change={change} />
      <Exports view={current} name={name} isGame={isGame} />
    </div>
  );
}

export function DiagramDialog({ onClose, ...desk }: DeskProps & { onClose(): void }) {
  return (
    <Dialog title={t.diagram.title} onClose={onClose}>
      {formsOf(desk.game.board).grid ? <Composer {...desk} /> : <p>{t.diagram.notFlat}</p>}
    </Dialog>
  );
}
