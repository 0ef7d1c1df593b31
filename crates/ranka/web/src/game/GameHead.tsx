import type { Colour, GameView, Sides } from "../api/generated";
import { GameTools } from "../library/GameTools";
import { navigate } from "../shell/router";
import { GAMES_PATH } from "../shell/routes";
import { t } from "../strings";
import { Stone } from "../ui/Stone";
import { COLOURS } from "./seats";
import { playerText, settingsText } from "./wording";

interface Props {
  game: GameView;
  prisoners: Sides<number>;
  toMove: Colour | null;
}

/** A game's name and its two players. */
export function GameHead({ game, prisoners, toMove }: Props) {
  const { title } = game;
  return (
    <div class="panel-head">
      <div>
        <div class="title">
          <h1 title={title}>{title}</h1>
          <GameTools
            id={game.id}
            title={title}
            owner={game.you.owner}
            onRemoved={() => navigate(GAMES_PATH)}
          />
        </div>
        <p class="muted small settings">{settingsText(game)}</p>
      </div>
      <div class="players">
        {COLOURS.map((colour) => (
          <section
            key={colour}
            class="player"
            aria-label={t.colours[colour]}
            aria-current={colour === toMove}
          >
            <Stone colour={colour} />
            <div>
              <p class="player-name">{playerText(game, colour)}</p>
              <p class="muted small">{t.game.prisoners(prisoners[colour])}</p>
            </div>
          </section>
        ))}
      </div>
    </div>
  );
}
