import { signal } from "@preact/signals";

/** Whether the browser has promised not to clear the games when it is short of room. */
export const isKeptForGood = signal(false);

let hasAsked = false;

function note(answer: Promise<boolean> | undefined) {
  answer?.then((isKept) => (isKeptForGood.value ||= isKept)).catch(() => {});
}

export const lookUpKeeping = () => note(navigator.storage?.persisted?.());

/** Some browsers put this to the player, so it waits until there is something to keep. */
export function keepForGood(): void {
  if (!hasAsked) note(navigator.storage?.persist?.());
  hasAsked = true;
}
