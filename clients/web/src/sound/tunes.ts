// The short tunes that reward someone who is playing alone.

import { speakerSynths } from "./synth";

const NOTE_GAP_SECONDS = 0.09;
const AFTER_LAP_TUNE_SECONDS = 0.7;

function playTune(pitchesHz: number[], delaySeconds = 0): void {
  const synth = speakerSynths()?.effects;
  for (const [n, hz] of pitchesHz.entries()) {
    const seconds = n === pitchesHz.length - 1 ? 0.6 : 0.25;
    synth?.note("triangle", [hz, hz], seconds, 0.35, delaySeconds + n * NOTE_GAP_SECONDS);
  }
}

/** For a new medal, or a challenge won. */
export function playFanfare(): void {
  playTune([784, 1047, 1319, 1568, 2093], AFTER_LAP_TUNE_SECONDS);
}

/** For a step of the lesson. */
export function playChime(isLastStep: boolean): void {
  playTune(isLastStep ? [523, 659, 784, 1047] : [784, 1175]);
}
