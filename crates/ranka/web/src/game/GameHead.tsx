import type { ComponentChildren } from "preact";
import type { Colour, GameView, Sides } from "../api/generated";
import { Clock } from "../clock/Clock";
import { GameTools, onlineRemoval, type Removal } from "../library/GameTools";
import { notify } from "../shell/notices";
import { navigate } from "../shell/router";
import { GAMES_PATH, gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Stone } from "../ui/Stone";
import { COLOURS, ownColour } from "./seats";
import type { Session } from "./session";
import { nodeAt } from "./tree";
import { playerText, settingsText } from "./wording";

function share(id: string) {
  import("../links/links").then(
    (links) => links.share(gamePath(id), "watch"),
    () => notify(t.errors.unreachable, "error"),
  );
}

function removalOf({ online, phase, you }: GameView): Removal | null {
  if (!online) return you.owner ? "delete" : null;
  return you.seats.length > 0 ? onlineRemoval(phase) : null;
}

interface Props {
  game: GameView;
  prisoners: Sides<number>;
  toMove: Colour | null;
  /** Adds the clocks, and who is there. */
  session?: Session;
  /** More tools. */
  children?: ComponentChildren;
}

function Player({ game, prisoners, toMove, session, colour }: Props & { colour: Colour }) {
  const { online, phase, count } = game;
  const isHere = session?.presence.value?.[colour];
  const isOurs = ownColour(game) === colour;
  const presence = isHere ? t.game.here : t.game.away;
  return (
    <section class="player" aria-label={t.colours[colour]} aria-current={colour === toMove}>
      <Stone colour={colour} />
      <div class="player-lines">
        <div class="player-line">
          <p class="player-name">{playerText(game, colour)}</p>
          {online && isOurs && <span class="badge">{t.game.you}</span>}
          {isHere !== undefined && !isOurs && (
            <span
              class={`dot ${isHere ? "" : "hollow"}`}
              role="img"
              aria-label={presence}
              title={presence}
            />
          )}
        </div>
        {online && phase === "counting" && count?.accepted[colour] ? (
          <p class="accepted small">
            <Icon name="tick" /> {t.game.accepted}
          </p>
        ) : (
          <p class="muted small">{t.game.prisoners(prisoners[colour])}</p>
        )}
      </div>
      {session && game.clock && <Clock session={session} colour={colour} />}
    </section>
  );
}

/** A game's name and its two players. */
export function GameHead(props: Props) {
  const { game, session, children } = props;
  const { id, title } = game;
  const spectators = session?.presence.value?.spectators ?? 0;
  return (
    <div class="panel-head">
      <div>
        <div class="title">
          <h1 title={title}>{title}</h1>
          <GameTools
            id={id}
            title={title}
            canRename={game.you.owner}
            removal={removalOf(game)}
            onRemoved={() => navigate(GAMES_PATH)}
          >
            {spectators > 0 && (
              <p class="spectators muted small" title={t.game.spectators(spectators)}>
                <Icon name="eye" />
                <span aria-hidden="true">{spectators}</span>
                <span class="unseen">{t.game.spectators(spectators)}</span>
              </p>
            )}
            {children}
            <Button
              iconOnly
              class="quiet"
              icon="share"
              label={t.links.share}
              onClick={() => share(id)}
            />
          </GameTools>
        </div>
        <p class="muted small settings">{settingsText(game)}</p>
      </div>
      <div class="players">
        {COLOURS.map((colour) => (
          <Player key={colour} {...props} colour={colour} />
        ))}
      </div>
    </div>
  );
}

/** The head of a game as it stands now. */
export function LiveHead(props: Pick<Props, "game" | "children"> & { session: Session }) {
  const { nodes, current, phase, toMove } = props.game;
  const underWay = phase === "playing" || phase === "placing";
  const { prisoners } = nodeAt(nodes, current);
  return <GameHead {...props} prisoners={prisoners} toMove={underWay ? toMove : null} />;
}
