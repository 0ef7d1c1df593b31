import { useEffect, useMemo, useState } from "preact/hooks";
import { setSwitches } from "../aids/switches";
import { client } from "../api";
import type { NewGame } from "../api/generated";
import { useBoard } from "../board/stage";
import { startGame } from "../new-game/start";
import { notifyError } from "../shell/notices";
import { usePageTitle } from "../shell/router";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { type Attempt, openAttempt } from "./attempt";
import { CAPTURE_GO, FIRST_GAME } from "./games";
import { emptyBoard, lessonBoard } from "./lessonBoard";
import { LESSONS, type Lesson } from "./lessons";
import { goTo, hasPassed, pass, step } from "./progress";
import "./learn.css";

function Head({ title }: { title: string }) {
  return (
    <div class="panel-head lesson-head">
      <nav class="lesson-steps" aria-label={t.learn.steps}>
        {LESSONS.map(({ name }, index) => {
          const label = t.learn.stepName(index + 1, t.learn.lessons[name].title);
          return (
            <button
              key={name}
              type="button"
              class={hasPassed(name) ? "passed" : undefined}
              title={label}
              aria-label={label}
              aria-current={index === step.value ? "step" : undefined}
              onClick={() => goTo(index)}
            />
          );
        })}
      </nav>
      <h1>{title}</h1>
    </div>
  );
}

/** The task, or the reply to the last try. */
function Reply({ attempt }: { attempt: Attempt }) {
  const words = t.learn.lessons[attempt.lesson.name];
  const { verdict, view } = attempt.moment.value ?? {};
  if (attempt.problem.value) return <p class="lesson-reply wrong">{attempt.problem.value}</p>;
  if (verdict === "wrong") return <p class="lesson-reply wrong">{words.wrong}</p>;
  if (verdict === "right" && view) {
    const { black, white } = view.count.score;
    return (
      <p class="lesson-reply right">
        {attempt.lesson.reveals === "count" && <b>{t.learn.score(black.total, white.total)}</b>}
        {words.right}
      </p>
    );
  }
  return (
    <p class="lesson-reply">
      <b>{words.task}</b>
      {view?.illegal ? t.learn.refused[view.illegal] : attempt.helped.value && t.learn.shown}
    </p>
  );
}

function LessonStep({ lesson }: { lesson: Lesson }) {
  const attempt = useMemo(() => openAttempt(lesson, client, () => pass(lesson.name)), [lesson]);
  useEffect(() => void attempt.restart(), [attempt]);
  useBoard(useMemo(() => lessonBoard(attempt), [attempt]));
  const { title, text } = t.learn.lessons[lesson.name];
  const verdict = attempt.moment.value?.verdict;
  const onward = () => goTo(step.value + 1);
  const isStuck = verdict === "wrong" || attempt.problem.value !== null;
  return (
    <>
      <Head title={title} />
      <div class="panel-body snug lesson" aria-busy={attempt.busy.value}>
        <p>{text}</p>
        <div role="status">
          <Reply attempt={attempt} />
        </div>
      </div>
      <div class="panel-foot">
        <div class="button-row lesson-buttons">
          {verdict === "right" ? (
            <Button label={t.learn.again} onClick={attempt.restart} />
          ) : (
            <Button label={t.learn.show} onClick={attempt.help} />
          )}
          {isStuck ? (
            <Button class="primary" label={t.learn.again} onClick={attempt.restart} />
          ) : (
            <Button
              class={verdict === "right" ? "primary" : ""}
              label={verdict === "right" ? t.learn.next : t.learn.skip}
              onClick={onward}
            />
          )}
        </div>
      </div>
    </>
  );
}

function Finale() {
  const [busy, setBusy] = useState(false);
  useBoard(emptyBoard);
  function start(game: NewGame) {
    setBusy(true);
    setSwitches({ liberties: true, atari: true, illegal: true, hint: true });
    startGame(game).catch((error) => {
      notifyError(error);
      setBusy(false);
    });
  }
  const words = t.learn.finale;
  return (
    <>
      <Head title={words.title} />
      <div class="panel-body snug lesson">
        <p>{words.text}</p>
        <p>{words.ending}</p>
        <p class="muted small">{words.aids}</p>
      </div>
      <div class="panel-foot">
        <Button
          class="primary"
          label={words.captureGo}
          disabled={busy}
          onClick={() => start(CAPTURE_GO)}
        />
        <Button label={words.firstGame} disabled={busy} onClick={() => start(FIRST_GAME)} />
      </div>
    </>
  );
}

export function LearnScreen() {
  usePageTitle(t.learn.title);
  const lesson = LESSONS[step.value];
  return lesson ? <LessonStep lesson={lesson} /> : <Finale />;
}
