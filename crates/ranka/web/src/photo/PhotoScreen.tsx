import { useEffect, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import { useShowcase } from "../home/showcase";
import { Tips } from "../picture/fields";
import { Painted } from "../picture/Painted";
import { dismissNotice, notify, notifyError } from "../shell/notices";
import { Link, redirect, usePageTitle } from "../shell/router";
import { PHOTO_PATH, RECORD_PATH } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { CornersPanel } from "./CornersPanel";
import { failure, openPhoto, type Photo, photo, position, read, restore } from "./draft";
import { PhotoPicker } from "./PhotoPicker";
import { ReadingPanel } from "./ReadingPanel";
import "../picture/picture.css";

function Invitation({ onLeave }: { onLeave(): void }) {
  useShowcase();
  return (
    <>
      <div class="panel-body welcome">
        <h1>{t.photo.heading}</h1>
        <p class="lead">{t.photo.lead}</p>
        <PhotoPicker onOpened={dismissNotice} />
        <Tips tips={t.photo.tips} />
        {photo.value ? (
          <Button label={t.photo.keep} onClick={onLeave} />
        ) : (
          <Link to={RECORD_PATH} class="button">
            <Icon name="video" />
            {t.photo.record}
          </Link>
        )}
      </div>
      <div class="panel-foot">
        <p class="muted small wide-only">{t.photo.dropHint}</p>
      </div>
    </>
  );
}

/** The photo as it came, while it is read or when the request has failed. */
function Waiting({ photo: { canvas }, onAnother }: { photo: Photo; onAnother(): void }) {
  const failed = failure.value;
  return (
    <>
      <div class="viewer whole">
        <div class="frame" style={{ "--aspect": canvas.width / canvas.height }}>
          <Painted picture={canvas} />
        </div>
      </div>
      <div class="panel-body snug">
        {failed ? (
          <p class="problem" role="alert">
            {describeError(failed.error)}
          </p>
        ) : (
          <div class="status waiting" role="status">
            <h2>{t.photo.reading}</h2>
          </div>
        )}
      </div>
      <div class="panel-foot">
        <div class="button-row">
          <Button label={t.photo.another} onClick={onAnother} />
          {failed && <Button class="primary" label={t.library.retry} onClick={read} />}
        </div>
      </div>
    </>
  );
}

const needsCorners = (error: unknown) =>
  error instanceof ClientError && ["no-board", "unusual-size"].includes(error.code);

function Steps({ photo }: { photo: Photo }) {
  const [step, setStep] = useState<"reading" | "corners" | "another">("reading");
  const [back, another] = [() => setStep("reading"), () => setStep("another")];
  const unfound = step === "reading" && !position.value && needsCorners(failure.value?.error);
  // It is a step of its own, so that the corners stay where they were put if a reading fails.
  useEffect(() => void (unfound && setStep("corners")), [unfound]);
  if (step === "another") return <Invitation onLeave={back} />;
  if (step === "corners" || unfound) {
    return <CornersPanel photo={photo} onDone={back} onAnother={another} />;
  }
  if (!position.value) return <Waiting photo={photo} onAnother={another} />;
  return (
    <ReadingPanel
      photo={photo}
      first={position.value}
      onCorners={() => setStep("corners")}
      onAnother={another}
    />
  );
}

/** Takes up the picture that the server was handed, and moves to the address that outlasts it. */
async function collect(id: string): Promise<void> {
  try {
    await openPhoto(await client.picture(id));
  } catch (error) {
    const forgotten = error instanceof ClientError && error.code === "not-found";
    notify(forgotten ? t.photo.errors.forgotten : describeError(error), "error");
  }
  if (location.href.includes(id)) redirect(PHOTO_PATH);
}

/** With the id of a `picture` that the server holds, it opens on that. Give it that as its key. */
export function PhotoScreen({ picture }: { picture?: string }) {
  usePageTitle(t.photo.heading);
  const [ready, setReady] = useState(!picture && !!photo.value);
  useEffect(() => {
    (picture ? collect(picture) : restore()).catch(notifyError).finally(() => setReady(true));
  }, [picture]);
  if (!ready) return <p class="panel-body muted">{t.common.loading}</p>;
  if (!photo.value) return <Invitation onLeave={dismissNotice} />;
  return <Steps key={photo.value.serial} photo={photo.value} />;
}
