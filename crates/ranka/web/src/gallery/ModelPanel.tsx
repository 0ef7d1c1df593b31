import { useMemo, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import type { ModelPreview, ModelProgress } from "../api/generated";
import { OpenButton } from "../library/OpenButton";
import { useLoaded } from "../shell/loading";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Slider, Switch } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { PlayButton, Preview } from "./parts";

const NOT_BEGUN: ModelProgress = { stage: "reading", fraction: 0 };

/** The board that a model gives for the points asked of it. */
export function useModel(id: string | undefined) {
  /** With none, a small model stays as it was drawn. */
  const [points, setPoints] = useState<number>();
  const [progress, setProgress] = useState<ModelProgress | null>(null);
  const drawnPoints = useRef<number>(undefined);
  const load = useMemo(() => {
    if (!id) return null;
    return async (signal: AbortSignal) => {
      setProgress(null);
      const preview = await client.model(id, { points, signal, progress: setProgress });
      if (!preview.remeshed) drawnPoints.current = preview.board.pointNames.length;
      return preview;
    };
  }, [id, points]);
  return { ...useLoaded(load), points, setPoints, progress, drawnPoints: drawnPoints.current };
}

type Model = ReturnType<typeof useModel>;

const hasCode = (error: unknown, code: ClientError["code"]) =>
  error instanceof ClientError && error.code === code;

function Problem({ model: { error, retry } }: { model: Model }) {
  if (error === undefined) return null;
  const forgotten = hasCode(error, "not-found");
  return (
    <>
      <p class="problem" role="alert">
        {forgotten ? t.model.forgotten : describeError(error)}
      </p>
      {!forgotten && !hasCode(error, "bad-model") && (
        <Button label={t.library.retry} onClick={retry} />
      )}
    </>
  );
}

function Progress({ stage, fraction }: ModelProgress) {
  return (
    <label class="progress">
      {t.model.stages[stage]}
      <progress value={fraction} />
    </label>
  );
}

/** Stands over the board until the model has one of its own to show. */
function Easel({ model }: { model: Model }) {
  const failed = model.error !== undefined;
  return (
    <div class="easel">
      {model.waiting ? (
        <Progress {...(model.progress ?? NOT_BEGUN)} />
      ) : (
        <>
          {failed ? <h2>{t.model.failed}</h2> : <Icon name="cube" />}
          <Problem model={model} />
          <OpenButton class="primary" label={failed ? t.model.chooseAnother : t.model.choose} />
          <p class="muted small wide-only">{t.model.drop}</p>
        </>
      )}
    </div>
  );
}

function Remeshing({ model, preview }: { model: Model; preview: ModelPreview }) {
  const { points, setPoints, drawnPoints, progress } = model;
  const { board, minPoints, maxPoints } = preview;
  const made = board.pointNames.length;
  const asked = Math.min(maxPoints, Math.max(minPoints, points ?? made));
  return (
    <div class="sizing">
      <Slider
        label={t.gallery.anySize}
        min={minPoints}
        max={maxPoints}
        value={asked}
        text={model.waiting && points ? t.model.about(points) : t.gallery.points(made)}
        onChange={setPoints}
      />
      {drawnPoints !== undefined && (
        <Switch
          label={t.model.asDrawn(drawnPoints)}
          checked={points === undefined}
          onChange={(asDrawn) => setPoints(asDrawn ? undefined : asked)}
        />
      )}
      {model.waiting && progress && <Progress {...progress} />}
    </div>
  );
}

/** A player's own model: choosing it, and how many points it is to have. */
export function ModelPanel({ model }: { model: Model }) {
  const preview = model.value;
  const surface = preview?.board.surface;
  const ready = surface && !model.waiting && model.error === undefined;
  return (
    <>
      {preview ? <Preview board={preview.board} /> : <Easel model={model} />}
      <div class="panel-body gallery-body">
        <div class="about">
          <h2>{surface?.name ?? t.model.card}</h2>
          {!preview && <p class="muted">{t.model.plays}</p>}
        </div>
        {preview && (
          <>
            <Remeshing model={model} preview={preview} />
            <Problem model={model} />
            <div class="model-notes muted small" role="status">
              {preview.notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
              {preview.remeshed && <p>{t.model.remeshed(preview.source.points)}</p>}
            </div>
          </>
        )}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          {preview && <OpenButton label={t.model.another} />}
          <PlayButton on={ready ? { board: surface, label: surface.name } : undefined} />
        </div>
      </div>
    </>
  );
}
