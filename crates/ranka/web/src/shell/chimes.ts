/** Short synthesised sounds that ask for the player's attention. */
import { settings } from "../settings/settings";

/** Each note's pitch in hertz. */
const TUNES = {
  turn: [659, 880],
  begun: [523, 659, 784, 1047],
  over: [784, 523],
  message: [1175],
  hurry: [988],
} as const;
const NOTE_GAP = 0.11;
const NOTE_SECONDS = 0.5;
const LOUDNESS = 0.18;

export type Chime = keyof typeof TUNES;

let context: AudioContext | undefined;

function wake(): AudioContext | undefined {
  // Browsers keep a page silent until it has been touched, and would play the backlog then.
  const isSilent = navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext;
  if (isSilent || !settings.peek().chimes) return undefined;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

/** Safari starts sound only within a click. Call the result when no more chimes are expected. */
export function expectChimes(): () => void {
  const prime = () => void wake();
  addEventListener("click", prime);
  return () => removeEventListener("click", prime);
}

export function chime(name: Chime): void {
  const audio = wake();
  if (!audio) return;
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_GAP;
    const note = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setTargetAtTime(LOUDNESS, start, 0.003);
    loudness.gain.setTargetAtTime(0, start + 0.02, NOTE_SECONDS / 6);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  });
}
