/** What only a screen reader is told. */
import { signal } from "@preact/signals";

/** Enough that a quick reply does not remove a move before it has been read out. */
const KEPT = 12;

const log = signal<readonly { id: number; text: string }[]>([]);
const latest = signal("");
let said = 0;

/** Adds to what is waiting to be read out. */
export function say(...sentences: string[]): void {
  const added = sentences.map((text) => ({ id: said++, text }));
  if (added.length > 0) log.value = [...log.peek(), ...added].slice(-KEPT);
}

/** For what is out of date as soon as the next comes, such as the point under the cursor. */
export function sayInstead(text: string): void {
  latest.value = text;
}

export function Announcer() {
  return (
    <div class="unseen">
      <div role="log" aria-live="polite" aria-relevant="additions">
        {log.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
      <p class="spoken-point" aria-live="polite" aria-atomic="true">
        {latest}
      </p>
    </div>
  );
}
