import { useState } from "preact/hooks";
import { client } from "../api";
import type { NewGame } from "../api/generated";
import { notifyError } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { recall, remember } from "../shell/storage";
import { Button } from "../ui/Button";
import { type Choices, FIRST_CHOICES } from "./choices";

export const lastChoices = () => recall("new-game", FIRST_CHOICES);

export const rememberChoices = (choices: Choices) => remember("new-game", choices);

export async function startGame(game: NewGame): Promise<void> {
  navigate(gamePath(await client.create(game)));
}

/** Starts one game, however often it is clicked. */
export function StartButton(props: { label: string; class: string; game: NewGame }) {
  const [busy, setBusy] = useState(false);
  function start() {
    setBusy(true);
    startGame(props.game).catch((error) => {
      notifyError(error);
      setBusy(false);
    });
  }
  return <Button label={props.label} class={props.class} disabled={busy} onClick={start} />;
}
