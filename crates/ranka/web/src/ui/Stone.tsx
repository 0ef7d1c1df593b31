import type { Colour } from "../board/view";

/** A stone the size of the text. It is decoration: the text beside it names the colour. */
export function Stone({ colour }: { colour: Colour }) {
  return <span class={`stone ${colour}`} aria-hidden="true" />;
}
