import { effect } from "@preact/signals";
import { musicVolume, muted, soundVolume } from "../settings";
import { playThroughSilentSwitch } from "./silentSwitch";

const VOLUME = 0.5;

/** Makes the notes and noises that every sound is built from, with Web Audio. */
export class Synth {
  readonly output: GainNode;
  private readonly noiseBuffer: AudioBuffer;

  constructor(
    readonly context: AudioContext,
    destination: AudioNode,
  ) {
    this.output = new GainNode(context);
    this.noiseBuffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = this.noiseBuffer.getChannelData(0);
    for (let n = 0; n < samples.length; n++) samples[n] = Math.random() * 2 - 1;
    this.output.connect(destination);
  }

  /** From 0 to 1. */
  setVolume(volume: number): void {
    this.output.gain.value = VOLUME * volume;
  }

  noise(): AudioBufferSourceNode {
    return new AudioBufferSourceNode(this.context, { buffer: this.noiseBuffer, loop: true });
  }

  /** A note that slides from one pitch to another as it dies away. */
  note(
    type: OscillatorType,
    hz: [number, number],
    seconds: number,
    volume: number,
    delaySeconds = 0,
  ): void {
    const startTime = this.context.currentTime + delaySeconds;
    const source = new OscillatorNode(this.context, { type });
    source.frequency
      .setValueAtTime(hz[0], startTime)
      .exponentialRampToValueAtTime(hz[1], startTime + seconds);
    this.play(source, source, startTime, seconds, volume);
  }

  thud(hz: number, seconds: number, volume: number, delaySeconds = 0): void {
    const source = this.noise();
    const filter = new BiquadFilterNode(this.context, { type: "lowpass", frequency: hz });
    this.play(
      source,
      source.connect(filter),
      this.context.currentTime + delaySeconds,
      seconds,
      volume,
    );
  }

  private play(
    source: AudioScheduledSourceNode,
    sound: AudioNode,
    startTime: number,
    seconds: number,
    volume: number,
  ): void {
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, startTime)
      .linearRampToValueAtTime(volume, startTime + 0.008)
      .setTargetAtTime(0, startTime + seconds * 0.5, seconds / 8);
    sound.connect(envelope).connect(this.output);
    source.onended = () => envelope.disconnect();
    source.start(startTime);
    source.stop(startTime + seconds * 1.2);
  }
}

/** Each has a volume of its own. */
export interface Synths {
  effects: Synth;
  music: Synth;
}

let synths: Synths | undefined;

export function createSynths(context: AudioContext, destination: AudioNode): Synths {
  const compressor = new DynamicsCompressorNode(context);
  compressor.connect(destination);
  return { effects: new Synth(context, compressor), music: new Synth(context, compressor) };
}

function createSpeakerSynths(): Synths {
  const context = new AudioContext();
  const created = createSynths(context, context.destination);
  effect(() => {
    created.effects.setVolume(muted.value ? 0 : soundVolume.value);
    created.music.setVolume(muted.value ? 0 : musicVolume.value);
  });
  return created;
}

/** Undefined while the page is muted, or the browser allows no sound, as most do until a touch. */
export function speakerSynths(): Synths | undefined {
  return synths?.effects.context.state === "running" && !muted.peek() ? synths : undefined;
}

/** With no click or key behind it, this works only where sound needs none, as in OBS. */
export function wakeSound(): void {
  if (typeof AudioContext === "undefined") return;
  synths ??= createSpeakerSynths();
  synths.effects.context.resume().catch(() => null);
}

for (const gesture of ["click", "pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    wakeSound();
    // Only where races are shown, so that a look at the home page stops nobody's music.
    const showsRaces = /[?&](room|replay|file|tournament|drive|lesson|cup)\b/.test(location.search);
    playThroughSilentSwitch(!muted.peek() && showsRaces);
  });
}
