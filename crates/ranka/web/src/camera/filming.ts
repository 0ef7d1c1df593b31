/** A camera pointed at one recording. */
import { batch, computed, signal } from "@preact/signals";
import { client } from "../api";
import { describeError } from "../api/errors";
import type { FrameReply } from "../api/generated";
import { blankCanvas, cover, fitted, toJpeg } from "../picture/canvas";
import type { Extent } from "../picture/geometry";
import { type CameraFailure, failureOf, openCamera, stayAwake } from "./device";
import { pumpFrames } from "./pump";
import { type HandGrid, keepRig, type Rig, rigFor } from "./rig";

/** Enough for the far side of a 19x19 board, and five a second fit through a weak Wi-Fi. */
const LONGEST_SIDE = 1600;
const QUALITY = 0.8;

export type Power = "off" | "paused" | "opening" | "on";

const sameExtent = (a: Extent, b: Extent) => a.width === b.width && a.height === b.height;

export function openFilming(id: string) {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const rig = signal(rigFor(id));
  const power = signal<Power>("off");
  const failure = signal<CameraFailure | null>(null);
  /** Of the frames, which changes when a phone is turned on its side. */
  const extent = signal<Extent | null>(null);
  const reply = signal<FrameReply | null>(null);
  /** Why frames are not getting through. */
  const trouble = signal<string | null>(null);
  const mayDim = signal(false);
  const grid = computed(() => {
    const marked = rig.value.grid;
    return marked && extent.value && sameExtent(marked, extent.value) ? marked : null;
  });
  let running: AbortController | undefined;
  let sheet: ReturnType<typeof blankCanvas> | undefined;

  function adjust(change: Partial<Rig>) {
    rig.value = { ...rig.value, ...change };
    keepRig(rig.value);
  }

  video.addEventListener("resize", () => {
    const { videoWidth: width, videoHeight: height } = video;
    if (width * height > 0) extent.value = fitted({ width, height }, LONGEST_SIDE);
  });

  async function sendFrame(track: MediaStreamTrack, signal: AbortSignal) {
    // A phone mutes its camera while the page is out of sight, and may pause the picture too.
    if (video.paused) await video.play().catch(() => null);
    if (track.muted || video.readyState < video.HAVE_CURRENT_DATA || !extent.value) return null;
    if (!sheet || !sameExtent(sheet.canvas, extent.value)) sheet = blankCanvas(extent.value);
    cover(sheet.context, video, "low");
    const query = { corners: grid.value?.corners, size: grid.value?.size ?? undefined, signal };
    return client.frame(id, await toJpeg(sheet.canvas, QUALITY), query);
  }

  function stop(to: Power, why: CameraFailure | null = null) {
    running?.abort();
    batch(() => {
      power.value = to;
      failure.value = why;
      reply.value = null;
      trouble.value = null;
    });
  }

  function film(track: MediaStreamTrack, signal: AbortSignal) {
    function ended() {
      stop("off", "lost");
      // Some phones end the camera when the page is hidden, and give it back afterwards.
      if (document.hidden) document.addEventListener("visibilitychange", start, afterwards());
    }
    track.addEventListener("ended", ended, { signal });
    stayAwake(signal, (held) => {
      mayDim.value = !held;
    });
    const send = (request: AbortSignal) => sendFrame(track, request);
    const answered = (answer: FrameReply) =>
      batch(() => {
        reply.value = answer;
        trouble.value = null;
      });
    const failed = (error: unknown) =>
      batch(() => {
        reply.value = null;
        trouble.value = describeError(error);
      });
    void pumpFrames({ send, answered, failed }, signal);
  }

  /** Options for a listener that the next start or stop removes. */
  function afterwards() {
    running = new AbortController();
    return { signal: running.signal };
  }

  async function start() {
    stop("opening");
    adjust({ on: true });
    const { signal } = afterwards();
    try {
      const stream = await openCamera(rig.value.device);
      const release = () => {
        for (const track of stream.getTracks()) track.stop();
      };
      const [track] = stream.getVideoTracks();
      if (signal.aborted || !track) return release();
      signal.addEventListener("abort", release);
      video.srcObject = stream;
      power.value = "on";
      film(track, signal);
    } catch (error) {
      if (!signal.aborted) stop("off", failureOf(error));
    }
  }

  return {
    video,
    rig,
    power,
    failure,
    extent,
    reply,
    trouble,
    mayDim,
    grid,
    start,
    pause() {
      stop("paused");
      adjust({ on: false });
    },
    /** Turns the camera off, but only until this recording is opened again. */
    close: () => stop("off"),
    chooseCamera(device: string) {
      adjust({ device, grid: null });
      void start();
    },
    markGrid: (grid: HandGrid | null) => adjust({ grid }),
    /** The present frame, to keep. */
    still(): HTMLCanvasElement | null {
      if (!extent.value) return null;
      const { canvas, context } = blankCanvas(extent.value);
      cover(context, video);
      return canvas;
    },
  };
}

export type Filming = ReturnType<typeof openFilming>;
