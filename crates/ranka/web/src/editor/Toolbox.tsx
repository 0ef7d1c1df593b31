import { useId } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { Stone } from "../ui/Stone";
import type { Bench, Deed } from "./bench";
import { TOOLS, type Tool } from "./tools";

const LONGEST_LABEL = 32;

const PATHS: Partial<Record<Tool | Deed, string>> = {
  erase: "M9 20l-5-5L14 5l7 7-8 8zM8.5 10.5l7 7M9 20h11",
  line: "M5 19L19 5",
  arrow: "M5 19L19 5M10 5h9v9",
  triangle: "M12 4.5L20.5 19h-17z",
  square: "M5 5h14v14H5z",
  circle: "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  promote: "M5 4h14M12 20V9M7 13l5-5 5 5",
};
const ICONS: Partial<Record<Tool | Deed, IconName>> = {
  cross: "cross",
  undo: "undo",
  redo: "redo",
  remove: "bin",
  rise: "up",
  sink: "down",
};
const DEEDS: readonly Deed[] = ["undo", "redo", "rise", "sink", "promote", "remove"];

function Picture({ of }: { of: Tool | Deed }) {
  const [path, icon] = [PATHS[of], ICONS[of]];
  if (of === "black" || of === "white") return <Stone colour={of} />;
  if (icon) return <Icon name={icon} />;
  if (!path)
    return <span aria-hidden="true">{(t.editor.signs as Record<string, string>)[of]}</span>;
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** What goes with the tool in hand. */
function ToolLine({ bench }: { bench: Bench }) {
  const id = useId();
  const tool = bench.tool.value;
  if (tool === "text") {
    return (
      <div class="tool-line">
        <label for={id}>{t.editor.label}</label>
        <input
          id={id}
          type="text"
          maxLength={LONGEST_LABEL}
          placeholder={t.editor.hints.text}
          value={bench.text.value}
          onInput={(event) => {
            bench.text.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        />
      </div>
    );
  }
  if (tool !== "move") {
    return (
      <p class="tool-line muted" aria-live="polite">
        {bench.isDrawing.value ? t.editor.lineEnd : t.editor.hints[tool]}
      </p>
    );
  }
  const colour = bench.toMove.value;
  return (
    <div class="tool-line">
      <p>
        <Stone colour={colour} /> {t.editor.toMove(t.colours[colour])}
      </p>
      <Button class="quiet" label={t.editor.switchTurn} onClick={bench.switchTurn} />
      <Button class="quiet" label={t.game.pass} onClick={bench.pass} />
    </div>
  );
}

export function Toolbox({ bench }: { bench: Bench }) {
  return (
    <div class="toolbox">
      <fieldset class="tools" aria-label={t.editor.toolsLabel}>
        {TOOLS.map((tool) => (
          <button
            key={tool}
            type="button"
            class={`tool-${tool}`}
            title={t.editor.tools[tool]}
            aria-label={t.editor.tools[tool]}
            aria-pressed={tool === bench.tool.value}
            onClick={() => bench.take(tool)}
          >
            {tool === "move" && <Stone colour={bench.toMove.value} />}
            <Picture of={tool} />
          </button>
        ))}
      </fieldset>
      <ToolLine bench={bench} />
      <div class="button-row deeds">
        {DEEDS.map((deed) => (
          <button
            key={deed}
            type="button"
            class="button"
            title={`${t.editor.deeds[deed]} (${t.editor.shortcuts[deed]})`}
            aria-label={t.editor.deeds[deed]}
            disabled={!bench.can.value[deed]}
            onClick={() => bench.perform(deed)}
          >
            <Picture of={deed} />
          </button>
        ))}
      </div>
    </div>
  );
}
