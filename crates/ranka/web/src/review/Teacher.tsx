import { useEffect, useRef } from "preact/hooks";
import type { GameView, Judgement } from "../api/generated";
import { other } from "../game/seats";
import { nodeAt, TreeWalker } from "../game/tree";
import { changeSettings, settings } from "../settings/settings";
import { say } from "../shell/announcer";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Switch } from "../ui/fields";
import { firstPoint, placeText } from "./figures";
import { canBeTaught, type Explanation, type Teaching } from "./teaching";
import "./review.css";

export function TeachingSwitch({ game }: { game: GameView }) {
  if (!canBeTaught(game)) return null;
  return (
    <div class="teaching-switch" title={t.teaching.detail}>
      <Switch
        label={t.teaching.label}
        checked={settings.value.teaching}
        onChange={(teaching) => changeSettings({ teaching })}
      />
    </div>
  );
}

function headline({ board }: GameView, { played, loss }: Judgement): string {
  const points = Math.round(loss.points ?? 0);
  if (played.point === null) return t.teaching.lostByPass(points);
  return t.teaching.lost(placeText(board, played.point), points);
}

function reason({ board, nodes }: GameView, { played, answer, ceded, node }: Judgement): string {
  const opponent = t.colours[other(played.colour)];
  const reply = answer.moves[1];
  const before = nodeAt(nodes, node).parent ?? 0;
  const stones = new TreeWalker(nodes, board.pointNames.length).stonesAt(before);
  const lost = ceded.filter((point) => stones[point] === played.colour).length;
  const sentences = [
    reply && t.teaching.answer(opponent, placeText(board, reply.point)),
    lost > 0 && t.teaching.stonesCeded(lost),
    lost === 0 && ceded.length > 0 && t.teaching.groundCeded(opponent),
  ];
  return sentences.filter(Boolean).join(" ");
}

interface Props {
  game: GameView;
  teaching: Teaching;
  offer: Judgement;
  onTakeBack(): void;
}

/** The offer to take back a large mistake. Playing another move declines it. */
export function Teacher({ game, teaching, offer, onTakeBack }: Props) {
  const card = useRef<HTMLElement>(null);
  const shown = teaching.explanation.value;
  const [title, why] = [headline(game, offer), reason(game, offer)];
  useEffect(() => {
    say(title, why);
    card.current?.scrollIntoView({ block: "nearest" });
  }, [title, why]);
  const toggle = (what: Explanation, label: string) => (
    <button
      type="button"
      class="button pill"
      aria-pressed={shown === what}
      onClick={() => teaching.explain(shown === what ? null : what)}
    >
      {label}
    </button>
  );
  return (
    <section ref={card} class="review-card teacher" aria-label={t.teaching.title}>
      <h3>{title}</h3>
      <p class="small" aria-live="polite">
        {shown === "better"
          ? t.teaching.better(placeText(game.board, firstPoint(offer.better)))
          : why}{" "}
        {shown === "why" && <span class="wide-only">{t.teaching.whyKey}</span>}
      </p>
      <div class="teacher-buttons">
        {toggle("why", t.teaching.why)}
        {toggle("better", t.teaching.showBetter)}
        <Button class="pill" label={t.teaching.playOn} onClick={teaching.decline} />
        <Button class="pill primary" label={t.teaching.takeBack} onClick={onTakeBack} />
      </div>
    </section>
  );
}
