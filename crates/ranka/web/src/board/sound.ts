/** The sound of stones, synthesised: a hard tick that sets a few of the wood's modes ringing. */

/** Pitch in hertz, seconds to fall to a third, and loudness. */
type Mode = readonly [hertz: number, decay: number, level: number];

const ON_BOARD: readonly Mode[] = [
  [410, 0.022, 0.3],
  [870, 0.018, 0.5],
  [1390, 0.013, 0.7],
  [2240, 0.009, 0.8],
  [3550, 0.005, 0.6],
  [5900, 0.003, 0.4],
];
const IN_LID: readonly Mode[] = [
  [1750, 0.012, 0.3],
  [4300, 0.008, 0.6],
  [6800, 0.005, 0.5],
];
const SECONDS = 0.16;
const MOST_RATTLES = 5;

function knock(modes: readonly Mode[], sampleRate: number): Float32Array<ArrayBuffer> {
  const total = modes.reduce((sum, [, , level]) => sum + level, 1);
  return Float32Array.from({ length: Math.round(SECONDS * sampleRate) }, (_, index) => {
    const time = index / sampleRate;
    let value = (Math.random() * 2 - 1) * Math.exp(-time / 0.0012);
    for (const [hertz, decay, level] of modes) {
      value += level * Math.sin(2 * Math.PI * hertz * time) * Math.exp(-time / decay);
    }
    return value / total;
  });
}

export class StoneSound {
  private context: AudioContext | null = null;

  /** A stone lands after `delay` milliseconds, and then its captures rattle into the lid. */
  click(delay: number, captures: number): void {
    // Browsers keep a page silent until it has been touched, and would play the backlog then.
    if (navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
    this.context ??= new AudioContext();
    if (this.context.state === "suspended") this.context.resume().catch(() => {});
    const landing = this.context.currentTime + delay / 1000;
    play(this.context, ON_BOARD, landing, 0.9);
    for (let rattle = 0; rattle < Math.min(captures, MOST_RATTLES); rattle++) {
      play(this.context, IN_LID, landing + (delay > 0 ? 0.7 : 0.25) + rattle * 0.07, 0.3);
    }
  }

  dispose(): void {
    this.context?.close().catch(() => {});
    this.context = null;
  }
}

function play(context: AudioContext, modes: readonly Mode[], when: number, gain: number): void {
  const samples = knock(modes, context.sampleRate);
  const buffer = context.createBuffer(1, samples.length, context.sampleRate);
  buffer.copyToChannel(samples, 0);
  // No two stones land alike.
  const playbackRate = 0.94 + 0.12 * Math.random();
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
  source.connect(new GainNode(context, { gain })).connect(context.destination);
  source.start(when);
}
