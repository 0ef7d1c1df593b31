import { useState } from "preact/hooks";
import { client } from "../api";
import type { BoardChoice, NewGame } from "../api/generated";
import { openDialog } from "../shell/dialogs";
import { notify, notifyError } from "../shell/notices";
import { navigate } from "../shell/router";
import { gamePath } from "../shell/routes";
import { recall, remember } from "../shell/storage";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { type Choices, FIRST_CHOICES } from "./choices";

export const lastChoices = () => recall("new-game", FIRST_CHOICES);

export const rememberChoices = (choices: Choices) => remember("new-game", choices);

export async function startGame(game: NewGame): Promise<void> {
  navigate(gamePath(await client.create(game)));
}

/** A board that was chosen in the gallery. */
export interface ChosenSurface {
  readonly board: BoardChoice;
  readonly label: string;
}

/** Opens the form, with `preset` over the choices that were last made. */
export function chooseNewGame(preset: Partial<Choices> = {}, surface?: ChosenSurface): void {
  import("./NewGameDialog").then(
    ({ NewGameDialog }) =>
      openDialog((onClose) => <NewGameDialog {...{ preset, surface, onClose }} />),
    () => notify(t.errors.unreachable, "error"),
  );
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
