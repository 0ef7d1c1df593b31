import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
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
import { COLOURS, other, ownColour } from "./seats";
import type { Session } from "./session";
import { nodeAt } from "./tree";
import { playerText, settingsText } from "./wording";

/** Leaves a game that is under way for its earlier moves, where the viewer may do that. */
export const LookBack = createContext<(() => void) | null>(null);

function share({ id, record }: GameView, more: ComponentChildren) {
  import("../links/links").then(
    (links) => links.share(gamePath(id), record?.presentation ? "review" : "watch", more),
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
  /** More for the dialog that shares the game. */
  sharing?: ComponentChildren;
  /** More tools. */
  children?: ComponentChildren;
}

function Presence({ isHere }: { isHere: boolean }) {
  if (!isHere) return <span class="badge away">{t.game.away}</span>;
  return <span class="dot" role="img" aria-label={t.game.here} title={t.game.here} />;
}

/** In words, or where a clock needs the room as one of the stones and their number. */
function Prisoners({ by, taken }: { by: Colour; taken: number }) {
  return (
    <p class="prisoners muted small" title={t.game.prisoners(taken)}>
      <span class="in-words">{t.game.prisoners(taken)}</span>
      <span class="in-short" aria-hidden="true">
        <Stone colour={other(by)} /> {taken}
      </span>
    </p>
  );
}

function Player({ game, prisoners, toMove, session, colour }: Props & { colour: Colour }) {
  const { online, phase, count } = game;
  const person = online?.people?.[colour];
  const isHere = session?.presence.value?.[colour];
  const isOurs = ownColour(game) === colour;
  const text = playerText(game, colour);
  return (
    <section class="player" aria-label={t.colours[colour]} aria-current={colour === toMove}>
      <Stone colour={colour} />
      <div class="player-lines">
        <div class="player-line">
          <p class="player-name" title={text}>
            {person?.name ?? text}
          </p>
          {person?.rank && (
            <span class="muted small" title={t.you.ownEstimate}>
              {person.rank}
            </span>
          )}
          {person && isOurs && <span class="badge">{t.game.you}</span>}
          {isHere !== undefined && !isOurs && <Presence isHere={isHere} />}
        </div>
        {online && phase === "counting" && count?.accepted[colour] ? (
          <p class="accepted small">
            <Icon name="tick" /> {t.game.accepted}
          </p>
        ) : (
          <Prisoners by={colour} taken={prisoners[colour]} />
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
  const watching = t.game.spectators(spectators);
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
              <p class="spectators muted small" role="img" aria-label={watching}>
                <Icon name="eye" />
                {spectators}
              </p>
            )}
            {children}
            <Button
              iconOnly
              class="quiet"
              icon="share"
              label={t.links.share}
              onClick={() => share(game, props.sharing)}
            />
          </GameTools>
        </div>
        <p class="muted small settings">
          {settingsText(game)}
          {spectators > 0 && ` · ${watching}`}
        </p>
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
  const lookBack = useContext(LookBack);
  return (
    <GameHead {...props} prisoners={prisoners} toMove={underWay ? toMove : null}>
      {props.children}
      {lookBack && (
        <Button iconOnly class="quiet" icon="first" label={t.study.lookBack} onClick={lookBack} />
      )}
    </GameHead>
  );
}
