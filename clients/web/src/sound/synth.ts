// The few sounds that everything is made from.

import { effect } from "@preact/signals";
import { preference } from "../stored";

export const muted = preference("muted", false);

const VOLUME = 0.5;

export class Synth {
  readonly context = new AudioContext();
  readonly out = new GainNode(this.context);
  private readonly hiss = this.context.createBuffer(
    1,
    this.context.sampleRate,
    this.context.sampleRate,
  );

  constructor() {
    const samples = this.hiss.getChannelData(0);
    for (let n = 0; n < samples.length; n++) samples[n] = Math.random() * 2 - 1;
    this.out.connect(new DynamicsCompressorNode(this.context)).connect(this.context.destination);
    effect(() => {
      this.out.gain.value = muted.value ? 0 : VOLUME;
    });
  }

  noise(): AudioBufferSourceNode {
    return new AudioBufferSourceNode(this.context, { buffer: this.hiss, loop: true });
  }

  /** A note that slides from one pitch to another as it dies away. */
  note(
    type: OscillatorType,
    hz: [number, number],
    seconds: number,
    volume: number,
    delay = 0,
  ): void {
    const start = this.context.currentTime + delay;
    const source = new OscillatorNode(this.context, { type });
    source.frequency
      .setValueAtTime(hz[0], start)
      .exponentialRampToValueAtTime(hz[1], start + seconds);
    this.play(source, source, start, seconds, volume);
  }

  thud(hz: number, seconds: number, volume: number): void {
    const source = this.noise();
    const filter = new BiquadFilterNode(this.context, { type: "lowpass", frequency: hz });
    this.play(source, source.connect(filter), this.context.currentTime, seconds, volume);
  }

  private play(
    source: AudioScheduledSourceNode,
    sound: AudioNode,
    start: number,
    seconds: number,
    volume: number,
  ): void {
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + 0.008)
      .setTargetAtTime(0, start + seconds * 0.5, seconds / 8);
    sound.connect(envelope).connect(this.out);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(start + seconds * 1.2);
  }
}

let synth: Synth | undefined;

/** Undefined until the person has touched the page: browsers allow no sound before that. */
export function theSynth(): Synth | undefined {
  return synth;
}

for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (typeof AudioContext === "undefined") return;
    synth ??= new Synth();
    void synth.context.resume();
  });
}
