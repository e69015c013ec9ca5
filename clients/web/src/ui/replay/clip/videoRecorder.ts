// The browser's own MediaRecorder, fed by a canvas and by synths that no speaker plays.

import { musicVolume } from "../../../settings";
import { createSynths, type Synths } from "../../../sound/synth";
import { withDuration } from "./clipFile";

/** Best first. H.264 with AAC plays everywhere, but not every browser has those encoders. */
const FORMATS = [
  "video/mp4;codecs=avc1,mp4a.40.2",
  "video/mp4;codecs=avc1,opus",
  "video/mp4",
  "video/webm;codecs=vp8,opus",
  "video/webm",
];
const FRAMES_PER_SECOND = 30;
const VIDEO_BITS_PER_SECOND = 6_000_000;

/** Undefined if this browser cannot record a canvas with sound. */
export function recordableFormat(): string | undefined {
  const hasParts =
    typeof MediaRecorder !== "undefined" &&
    typeof AudioContext !== "undefined" &&
    "captureStream" in HTMLCanvasElement.prototype;
  return hasParts ? FORMATS.find((format) => MediaRecorder.isTypeSupported(format)) : undefined;
}

/** Records one video. Make it in a click, or the browser may allow it no sound. */
export class VideoRecorder {
  /** They have a context of their own, so the page's mute and volume do not reach the video. */
  readonly synths: Synths;
  /** Settles once it is stopped, or has failed. */
  readonly video: Promise<Blob>;
  /** A browser with no sound device may never start its audio, and then records silence. */
  hadSound = false;
  private recordedMs = 0;
  private recordingSinceMs = 0;
  private readonly audio = new AudioContext();
  private readonly recorder: MediaRecorder;

  constructor(canvas: HTMLCanvasElement, format: string) {
    const sound = this.audio.createMediaStreamDestination();
    this.synths = createSynths(this.audio, sound);
    this.synths.effects.setVolume(1);
    this.synths.music.setVolume(musicVolume.peek());
    this.audio.resume().catch(() => null);
    const picture = canvas.captureStream(FRAMES_PER_SECOND);
    const stream = new MediaStream([...picture.getTracks(), ...sound.stream.getTracks()]);
    const options = { mimeType: format, videoBitsPerSecond: VIDEO_BITS_PER_SECOND };
    try {
      this.recorder = new MediaRecorder(stream, options);
    } catch (error) {
      this.release(stream); // a browser allows a page only a few audio contexts
      throw error;
    }
    this.video = new Promise((resolve, reject) => {
      const parts: Blob[] = [];
      this.recorder.ondataavailable = ({ data }) => parts.push(data);
      this.recorder.onerror = reject;
      this.recorder.onstop = () =>
        resolve(withDuration(new Blob(parts, { type: format.split(";")[0] }), this.recordedMs));
    });
  }

  /** Starts it, or takes it up after a pause. */
  record(): void {
    this.hadSound ||= this.audio.state === "running";
    if (this.recorder.state === "recording") return;
    this.recordingSinceMs = performance.now();
    // Asked for in one piece, Chromium goes back and writes the duration at the head of the file.
    if (this.recorder.state === "inactive") this.recorder.start();
    else this.recorder.resume();
  }

  pause(): void {
    if (this.recorder.state !== "recording") return;
    this.countRecordedTime();
    this.recorder.pause();
  }

  stop(): void {
    if (this.recorder.state === "recording") this.countRecordedTime();
    if (this.recorder.state !== "inactive") this.recorder.stop();
    this.release(this.recorder.stream);
  }

  private release(stream: MediaStream): void {
    for (const track of stream.getTracks()) track.stop();
    this.audio.close().catch(() => null);
  }

  private countRecordedTime(): void {
    this.recordedMs += performance.now() - this.recordingSinceMs;
  }
}
