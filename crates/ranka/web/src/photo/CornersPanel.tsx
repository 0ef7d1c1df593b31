import { useState } from "preact/hooks";
import { describeError } from "../api/errors";
import { CornerEditor } from "../picture/CornerEditor";
import { SizeField } from "../picture/fields";
import { guessedCorners, inOrder } from "../picture/geometry";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { failure, type Photo, pending, read, stopReading, work } from "./draft";

interface Props {
  photo: Photo;
  onDone(): void;
  onAnother(): void;
}

/** The grid by hand, when it was misplaced or not found. */
export function CornersPanel({ photo, onDone, onAnother }: Props) {
  const scan = work.value?.scan;
  const [first] = useState(() => scan?.corners ?? guessedCorners(photo.canvas));
  const [corners, setCorners] = useState(first);
  const [size, setSize] = useState(scan?.size ?? null);
  const ordered = inOrder(corners);
  const problem = ordered ? failure.value && describeError(failure.value.error) : t.corners.crossed;

  async function submit() {
    // Rings that were never moved say nothing, and the size alone may be all that was lacking.
    const placed = scan || corners !== first ? ordered : null;
    if (await read({ size: size ?? undefined, corners: placed ?? undefined })) onDone();
  }
  function cancel() {
    stopReading();
    onDone();
  }

  return (
    <>
      <CornerEditor picture={photo.canvas} corners={corners} size={size} onChange={setCorners} />
      <div class="panel-body snug corner-notes">
        <div class={`status ${pending.value ? "waiting" : ""}`} role="status">
          <h2>{pending.value ? t.photo.reading : t.corners.heading}</h2>
          {problem && <p class="problem">{problem}</p>}
          <p class="muted">{t.corners.detail}</p>
        </div>
        <SizeField size={size} onChange={setSize} />
      </div>
      <div class="panel-foot">
        <div class="button-row">
          {scan ? (
            <Button label={t.common.cancel} onClick={cancel} />
          ) : (
            <Button label={t.photo.another} onClick={onAnother} />
          )}
          <Button
            class="primary"
            label={t.corners.read}
            disabled={!ordered || !!pending.value}
            onClick={submit}
          />
        </div>
      </div>
    </>
  );
}
