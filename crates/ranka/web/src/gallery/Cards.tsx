import { useEffect, useId, useRef } from "preact/hooks";
import { client } from "../api";
import { MODEL, type ShapeKind } from "../game/wording";
import { t } from "../strings";
import { pictureOf } from "../surface3d/picture";
import { Icon } from "../ui/Icon";

export type Card = ShapeKind | typeof MODEL;

/** Few enough lines to be told apart in a small picture. */
const PICTURED: Record<ShapeKind, string> = {
  cube: "cube:5",
  sphere: "sphere:5",
  torus: "torus:14",
  cylinder: "cylinder:11",
  mobius: "mobius:4",
};
/** In CSS pixels, where a card is at its largest. */
const PICTURE_SIZE = 88;
/** A phone has finer pixels, but smaller cards and less time to draw them in. */
const MOST_PIXELS = 176;

const pictures = new Map<ShapeKind, HTMLCanvasElement>();

async function pictureFor(kind: ShapeKind): Promise<HTMLCanvasElement | undefined> {
  if (!pictures.has(kind)) {
    const { surface } = await client.board(PICTURED[kind]);
    const pixels = Math.ceil(Math.min(PICTURE_SIZE * devicePixelRatio, MOST_PIXELS));
    if (surface) pictures.set(kind, pictureOf(surface, pixels));
  }
  return pictures.get(kind);
}

function Picture({ kind }: { kind: ShapeKind }) {
  const frame = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    // A card has its name, and the panel reports a server that does not answer.
    pictureFor(kind).then(
      (canvas) => canvas && frame.current?.replaceChildren(canvas),
      console.warn,
    );
  }, [kind]);
  return <span ref={frame} class="card-picture" aria-hidden="true" />;
}

const CARDS = [...Object.keys(PICTURED), MODEL] as Card[];

/** One picture for each kind of board, of which one is chosen. */
export function Cards({ chosen, onChoose }: { chosen: Card; onChoose(card: Card): void }) {
  const name = useId();
  return (
    <fieldset class="cards" aria-label={t.gallery.boards}>
      {CARDS.map((card) => (
        <label key={card}>
          <input
            type="radio"
            name={name}
            checked={card === chosen}
            onChange={() => onChoose(card)}
          />
          {card === MODEL ? (
            <span class="card-picture">
              <Icon name="upload" />
            </span>
          ) : (
            <Picture kind={card} />
          )}
          {card === MODEL ? t.model.card : t.shapes[card].name}
        </label>
      ))}
    </fieldset>
  );
}
