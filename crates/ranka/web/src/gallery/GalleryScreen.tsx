import { useState } from "preact/hooks";
import { isShapeKind, MODEL } from "../game/wording";
import { usePageTitle } from "../shell/router";
import { recall, remember } from "../shell/storage";
import { t } from "../strings";
import { type Card, Cards } from "./Cards";
import { ModelPanel, useModel } from "./ModelPanel";
import { ShapePanel } from "./ShapePanel";
import "./gallery.css";

function lastShape(): Card {
  const { kind } = recall("gallery", { kind: "" });
  return isShapeKind(kind) ? kind : "cube";
}

/** With the id of a `model` that was sent, it opens on that. Give it the id as its key too. */
export function GalleryScreen({ model: id }: { model?: string }) {
  usePageTitle(t.gallery.heading);
  const [card, setCard] = useState(() => (id ? MODEL : lastShape()));
  // Held here, so that a look at another card does not lose the slider's place.
  const model = useModel(id);
  function choose(kind: Card) {
    setCard(kind);
    if (kind !== MODEL) remember("gallery", { kind });
  }
  return (
    <>
      <div class="panel-head gallery-head">
        <h1>{t.gallery.heading}</h1>
        <Cards chosen={card} onChoose={choose} />
      </div>
      {card === MODEL ? <ModelPanel model={model} /> : <ShapePanel kind={card} />}
    </>
  );
}
