import { sorted } from "../arrays";
import { clamp } from "../maths";
import type { Body, RaceEvent, Racer, Snapshot } from "../net/wireFormat";
import { EventVoices } from "./eventVoices";
import { Music } from "./music";
import { type Synth, type Synths, speakerSynths } from "./synth";

const AUDIBLE_DISTANCE = 750;
const WARNING_DISTANCE = 1500;
const MAX_ENGINES = 3;
/** Horns differ by grid row, but only so far, or those at the back would shriek. */
const HORN_PITCHES = 8;
const GEARS = 2.7;
const GLIDE_SECONDS = 0.05;

/** A sound that runs for the whole race, and is only turned up and down. */
class ContinuousSound {
  private readonly gain: GainNode;

  constructor(
    synth: Synth,
    private readonly source: AudioScheduledSourceNode,
    filter: BiquadFilterOptions,
  ) {
    this.gain = new GainNode(synth.context, { gain: 0 });
    source
      .connect(new BiquadFilterNode(synth.context, filter))
      .connect(this.gain)
      .connect(synth.output);
    source.start();
  }

  set(volume: number, hz?: number): void {
    const now = this.gain.context.currentTime;
    // Fade out unless set again soon: a hidden tab draws no frames, and should fall silent.
    this.gain.gain
      .cancelScheduledValues(now)
      .setTargetAtTime(volume, now, GLIDE_SECONDS)
      .setTargetAtTime(0, now + 0.4, 0.1);
    if (hz && this.source instanceof OscillatorNode)
      this.source.frequency.setTargetAtTime(hz, now, GLIDE_SECONDS);
  }

  stop(): void {
    this.source.stop();
    this.gain.disconnect();
  }
}

/** Plays a race's engines, skids and events as they are heard from one car. */
export class RaceSound {
  private engines: ContinuousSound[] = [];
  private skid: ContinuousSound | undefined;
  private readonly music = new Music();
  private readonly voices = new EventVoices();
  /** The bodies that were giving their warnings at the last update. */
  private warning: number[] = [];

  constructor(private readonly currentSynths: () => Synths | undefined = speakerSynths) {}

  /** `climax` is for the last lap, or the end of a duel's round. */
  update(snapshot: Snapshot, row: number, climax: boolean): void {
    const [synths, listener] = [this.currentSynths(), snapshot.racers[row]];
    if (!synths || !listener) return;
    const synth = synths.effects;
    const loudness = (racer: Racer) =>
      racer === listener
        ? 1
        : 0.5 *
          clamp(
            1 - Math.hypot(racer.x - listener.x, racer.y - listener.y) / AUDIBLE_DISTANCE,
            0,
            1,
          );
    const running =
      snapshot.phase === "finished"
        ? []
        : snapshot.racers.filter((racer) => !racer.out && !racer.falling);
    const nearest = sorted(running, (a, b) => loudness(b) - loudness(a));
    for (let n = 0; n < MAX_ENGINES; n++) {
      const racer = nearest[n];
      this.engines[n] ??= new ContinuousSound(
        synth,
        new OscillatorNode(synth.context, { type: "sawtooth" }),
        { frequency: 620, Q: 3 },
      );
      this.engines[n]?.set(
        racer ? loudness(racer) * (0.07 + 0.06 * racer.drive.throttle) : 0,
        racer && pitchOf(racer),
      );
    }
    this.skid ??= new ContinuousSound(synth, synth.noise(), {
      type: "bandpass",
      frequency: 1500,
      Q: 9,
    });
    this.skid.set(
      Math.max(0, ...running.filter((racer) => racer.sliding && !racer.airborne).map(loudness)) *
        0.45,
    );
    if (snapshot.time > 0 && snapshot.phase !== "finished")
      this.music.keepPlaying(synths.music, climax);
    this.soundNewWarnings(synth, snapshot, listener);
    const heard = snapshot.events.map((event) => {
      const racer = snapshot.racers[event.racer ?? -1];
      return { event, loudness: racer ? loudness(racer) : 1 };
    });
    for (const each of this.voices.choose(heard, synth.context.currentTime))
      playEvent(synth, each.event, each.loudness);
  }

  private soundNewWarnings(synth: Synth, { bodies }: Snapshot, listener: Racer): void {
    const warning = bodies.filter(({ phase, vx, vy }) => phase === "warning" && !vx && !vy);
    const isHeard = ({ x, y }: Body) =>
      Math.hypot(x - listener.x, y - listener.y) < WARNING_DISTANCE;
    if (warning.some((body) => isHeard(body) && !this.warning.includes(body.index)))
      for (const n of [0, 1, 2, 3])
        synth.note("sine", n % 2 ? [990, 990] : [1320, 1320], 0.16, 0.16, n * 0.2);
    this.warning = warning.map(({ index }) => index);
  }

  stop(): void {
    for (const sound of [...this.engines, this.skid]) sound?.stop();
    this.engines = [];
    this.skid = undefined;
  }
}

function pitchOf({ revs }: Racer): number {
  const gears = revs * GEARS;
  return 62 + 24 * Math.floor(gears) + 78 * (gears % 1);
}

function playEvent(synth: Synth, { kind, strength, racer }: RaceEvent, loudness: number): void {
  const tune = (notes: number[]) => {
    for (const [n, hz] of notes.entries()) synth.note("triangle", [hz, hz], 0.24, 0.35, n * 0.11);
  };
  const mine = loudness === 1;
  if (kind === "light") synth.note("square", [440, 440], 0.2, 0.14);
  else if (kind === "green") synth.note("square", [880, 880], 0.55, 0.14);
  else if (kind === "bump" || kind === "hit")
    synth.thud(kind === "hit" ? 1400 : 700, 0.14, loudness * Math.min(0.3 + strength / 400, 1));
  else if (kind === "knock") synth.note("triangle", [1100, 500], 0.06, 0.4 * loudness);
  else if (kind === "pickup" && mine) tune([1047, 1319, 1568]);
  else if (kind === "item") synth.note("sawtooth", [200, 1200], 0.3, 0.16 * loudness);
  else if (kind === "spin") synth.note("square", [700, 160], 0.55, 0.14 * loudness);
  else if (kind === "block") synth.note("sine", [500, 1700], 0.08, 0.4 * loudness);
  else if (kind === "tighten") synth.note("square", [190 + 14 * strength, 150], 0.16, 0.2);
  else if (kind === "land") synth.thud(320, 0.18, loudness);
  else if (kind === "jump") synth.note("sine", [260, 620], 0.25, 0.25 * loudness);
  else if (kind === "fall") synth.note("sine", [900, 140], 0.9, 0.3 * loudness);
  else if (kind === "out") synth.note("sawtooth", [300, 70], 0.4, 0.18);
  else if (kind === "respawn" || kind === "catch_up")
    synth.note("triangle", [330, 660], 0.14, 0.3 * loudness);
  else if (kind === "lap" && mine) tune([784, 1047]);
  else if (kind === "pit") synth.note("sawtooth", [500, 1500], 0.25, 0.14 * loudness);
  else if (kind === "round") tune([523, 659, 784]);
  else if (kind === "match" || (kind === "finish" && mine)) tune([523, 659, 784, 1047, 784, 1047]);
  else if (kind === "flash" && mine) tune([1319, 1760]);
  else if (kind === "horn") {
    const hz = 330 + 22 * ((racer ?? 0) % HORN_PITCHES);
    for (const pitch of [hz, hz * 1.26])
      synth.note("square", [pitch, pitch], 0.35, 0.12 * Math.max(loudness, 0.4));
  }
}
