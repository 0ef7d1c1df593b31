import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import type { GameSummary } from "../api/generated";
import { FIRST_GAME } from "../new-game/choices";
import { chooseNewGame, StartButton } from "../new-game/start";
import { ReadinessNote, UpdateOffer } from "../pocket/notes";
import { openDialog } from "../shell/dialogs";
import { IS_POCKET } from "../shell/edition";
import { notify } from "../shell/notices";
import { Link, usePageTitle } from "../shell/router";
import {
  BOARDS_PATH,
  gamePath,
  LEARN_PATH,
  LOBBY_PATH,
  PHOTO_PATH,
  RECORD_PATH,
} from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useShowcase } from "./showcase";

function chooseNewRecord() {
  import("../editor/NewRecordDialog").then(
    ({ NewRecordDialog }) => openDialog((close) => <NewRecordDialog onClose={close} />),
    () => notify(t.errors.unreachable, "error"),
  );
}

function useUnfinishedGame(): GameSummary | undefined {
  const [game, setGame] = useState<GameSummary>();
  useEffect(() => {
    client.library().then(
      ({ games }) => setGame(games.find(({ phase }) => phase !== "finished")),
      // The offer is a convenience; the list of games reports its own failures.
      () => setGame(undefined),
    );
  }, []);
  return game;
}

export function HomeScreen() {
  useShowcase();
  usePageTitle(null);
  const unfinished = useUnfinishedGame();
  return (
    <>
      <div class="panel-body welcome">
        <h1>{t.home.heading}</h1>
        <p class="lead tall-only">{t.home.lead}</p>
        {IS_POCKET && <UpdateOffer />}
        <div class="choices">
          <StartButton class="primary large" label={t.home.play} game={FIRST_GAME} />
          <p class="muted small">{t.home.playDetail}</p>
        </div>
        <Link to={LEARN_PATH} class="button">
          {t.home.learn}
        </Link>
        <div class="button-row halves">
          <Button
            icon="person"
            label={t.home.friend}
            onClick={() => chooseNewGame({ opponent: "online" })}
          />
          <Link to={LOBBY_PATH} class="button">
            <Icon name="people" />
            {t.places.lobby}
          </Link>
        </div>
        <div class="other-boards">
          <Button label={t.home.custom} onClick={chooseNewGame} />
          <Link to={BOARDS_PATH} class="button">
            <Icon name="cube" />
            {t.home.gallery}
          </Link>
        </div>
        <div class="button-row">
          <Link to={PHOTO_PATH} class="button">
            <Icon name="camera" />
            {t.home.photo}
          </Link>
          <Link to={RECORD_PATH} class="button">
            <Icon name="video" />
            {t.home.record}
          </Link>
        </div>
        <Button icon="pencil" label={t.home.newRecord} onClick={chooseNewRecord} />
        {unfinished && (
          <Link to={gamePath(unfinished.id)} class="button">
            {t.home.resume}
          </Link>
        )}
        {IS_POCKET && <ReadinessNote />}
      </div>
      <div class="panel-foot">
        {!IS_POCKET && <p class="muted small wide-only">{t.home.dropHint}</p>}
      </div>
    </>
  );
}
