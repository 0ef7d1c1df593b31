/** The browser's cameras, and its screen's sleep. */
import { t } from "../strings";

export type CameraFailure = keyof typeof t.camera.failures;

export const hasCameraApi = () => !!navigator.mediaDevices?.getUserMedia;

/** The camera with that id, or the rear one when the id is empty or no longer there. */
export async function openCamera(device: string): Promise<MediaStream> {
  const picture = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
  const open = (which: MediaTrackConstraints) =>
    navigator.mediaDevices.getUserMedia({ audio: false, video: { ...picture, ...which } });
  const rear = () => open({ facingMode: { ideal: "environment" } });
  if (!device) return rear();
  return open({ deviceId: { exact: device } }).catch((error) =>
    failureOf(error) === "missing" ? rear() : Promise.reject(error),
  );
}

export function failureOf(error: unknown): CameraFailure {
  if (!hasCameraApi()) return "insecure";
  const { name } = Object(error);
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  return name === "NotFoundError" || name === "OverconstrainedError" ? "missing" : "busy";
}

/** A browser names its cameras only once it has been allowed to use one. */
export async function listCameras(): Promise<{ value: string; label: string }[]> {
  const devices = hasCameraApi() ? await navigator.mediaDevices.enumerateDevices() : [];
  return devices
    .filter(({ kind, deviceId }) => kind === "videoinput" && deviceId)
    .map(({ deviceId, label }, i) => ({
      value: deviceId,
      label: label || t.camera.numbered(i + 1),
    }));
}

/** Keeps the screen on until `signal` is aborted, and tells whether the browser lets it. */
export function stayAwake(signal: AbortSignal, tell: (held: boolean) => void): void {
  let lock: WakeLockSentinel | undefined;
  async function take() {
    if (document.hidden) return;
    try {
      lock = await navigator.wakeLock.request("screen");
      if (signal.aborted) await lock.release();
      else tell(true);
    } catch {
      tell(false);
    }
  }
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", take, { signal });
  signal.addEventListener("abort", () => lock?.release());
  void take();
}
