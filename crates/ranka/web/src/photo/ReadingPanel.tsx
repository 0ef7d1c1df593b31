import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { pointName } from "../board/grid";
import { useBoard } from "../board/stage";
import type { Point } from "../board/view";
import { COLOURS } from "../game/seats";
import { type Shown, ShownField } from "../picture/fields";
import { dialog } from "../shell/dialogs";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Stone } from "../ui/Stone";
import type { Photo } from "./draft";
import { choosePurpose, PURPOSES } from "./PurposeDialog";
import { type PhotoBoard, photoBoard } from "./photoBoard";
import type { Position } from "./position";
import { StraightPhoto } from "./StraightPhoto";

function useUndoKey(undo: () => void) {
  useEffect(() => {
    function listen({ key, ctrlKey, metaKey }: KeyboardEvent) {
      if (key === "z" && (ctrlKey || metaKey) && !dialog.value) undo();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [undo]);
}

function Standing({ board, onCheck }: { board: PhotoBoard; onCheck(): void }) {
  const { size, doubtful } = board.shown.value;
  const asked = board.asked.value;
  const left = doubtful.length;
  let [headline, detail] = [left > 0 ? t.photo.doubts(left) : t.photo.sure, t.photo.howToCorrect];
  if (asked !== null) {
    headline = t.photo.asking(pointName({ width: size, height: size }, asked));
    detail = t.photo.left(left);
  }
  return (
    <div class="standing">
      <div class="status" role="status">
        <h2 class={left > 0 && asked === null ? "doubts" : undefined}>{headline}</h2>
        <p class="muted">{detail}</p>
      </div>
      {left > 0 && (
        <Button label={asked === null ? t.photo.check : t.photo.later} onClick={onCheck} />
      )}
    </div>
  );
}

function Answers({ board, asked }: { board: PhotoBoard; asked: Point }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => row.current?.querySelector("button")?.focus(), []);
  return (
    <div ref={row} class="button-row">
      {[...COLOURS, null].map((stone) => (
        <button key={stone} type="button" class="button" onClick={() => board.put(asked, stone)}>
          {stone && <Stone colour={stone} />}
          {stone ? t.colours[stone] : t.photo.empty}
        </button>
      ))}
    </div>
  );
}

interface Props {
  photo: Photo;
  first: Position;
  onCorners(): void;
  onAnother(): void;
}

/** What was read, to be checked and corrected and then put to use. */
export function ReadingPanel({ photo, first, onCorners, onAnother }: Props) {
  const [board] = useState(() => photoBoard(first));
  const [shown, setShown] = useState<Shown>("photo");
  useBoard(board.source);
  useUndoKey(board.undo);
  const position = board.shown.value;
  const asked = board.asked.value;
  const total = (colour: string) => position.stones.filter((stone) => stone === colour).length;
  function check() {
    board.checking.value = asked === null;
    setShown("photo");
  }
  return (
    <>
      <StraightPhoto
        photo={photo.canvas}
        position={position}
        behind={shown === "board"}
        cursor={board.pointed.value}
        asked={asked}
        onPick={board.cycle}
      />
      <div class="panel-head picture-head">
        <div>
          <h1>{t.photo.heading}</h1>
          <p class="muted small">{t.photo.stones(position.size, total("black"), total("white"))}</p>
        </div>
        <ShownField names={t.photo.views} shown={shown} onChange={setShown} />
      </div>
      <div class="panel-body snug">
        <Standing board={board} onCheck={check} />
        <div class="tools">
          <Button
            icon="undo"
            label={t.photo.undo}
            disabled={!board.canUndo.value}
            onClick={board.undo}
          />
          <Button icon="rotate" label={t.photo.rotate} onClick={board.rotate} />
          <Button icon="frame" label={t.photo.corners} onClick={onCorners} />
          <Button icon="camera" label={t.photo.another} onClick={onAnother} />
        </div>
      </div>
      <div class="panel-foot">
        {asked === null ? (
          <div class="button-row purposes">
            {PURPOSES.map((purpose) => (
              <Button
                key={purpose}
                class={purpose === "count" ? "primary" : undefined}
                label={t.photo.purposes[purpose]}
                onClick={() => choosePurpose(purpose, position)}
              />
            ))}
          </div>
        ) : (
          <Answers board={board} asked={asked} />
        )}
      </div>
    </>
  );
}
