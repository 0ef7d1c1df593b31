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

interface Props {
  label: string;
  class: string;
  game: NewGame;
  onStarted?(): void;
}

/** Starts one game, however often it is clicked. */
export function StartButton(props: Props) {
  const [busy, setBusy] = useState(false);
  function start() {
    setBusy(true);
    startGame(props.game).then(props.onStarted, (error) => {
      notifyError(error);
      setBusy(false);
    });
  }
  return <Button label={props.label} class={props.class} disabled={busy} onClick={start} />;
}
