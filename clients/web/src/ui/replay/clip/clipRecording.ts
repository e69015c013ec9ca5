import { signal } from "@preact/signals";
import { downloadFile } from "../../../downloadFile";
import { Listeners } from "../../../listeners";
import { modeOf } from "../../../modes";
import type { Snapshot } from "../../../net/wireFormat";
import { planClip, playingSeconds } from "../../../playback/passages";
import { personName, tableTitle } from "../../../serverText/names";
import { RaceSound } from "../../../sound/raceSound";
import { standingsLines } from "../../race/hud/standingsRows";
import { momentText, momentTitle } from "../../race/momentWording";
import type { ReplayView } from "../replayView";
import { clipFileName } from "./clipFile";
import { ClipPicture } from "./clipPicture";
import { VideoRecorder } from "./videoRecorder";

/** The first frames after a cut are slow, as the scenery is painted, so they are not recorded. */
const SETTLING_FRAMES = 4;

/** Plays the seconds round the viewer's moment, records them, and puts the viewer back as it was. */
export class ClipRecording {
  /** From 0 to 1. */
  readonly progress = signal(0);
  /** The name of the file that was saved, or null if it was cancelled. */
  readonly saved: Promise<string | null>;
  private readonly listeners = new Listeners();
  private readonly passage: ReturnType<typeof planClip>;
  private readonly releaseView: () => void;
  private readonly row: number;
  private readonly picture: ClipPicture;
  private readonly recorder: VideoRecorder;
  private readonly sound: RaceSound;
  private framesDrawn = 0;
  private noteCancelled = () => {};

  constructor(
    private readonly view: ReplayView,
    private readonly canvas: HTMLCanvasElement,
    format: string,
  ) {
    const { player, row, wholeTick } = view;
    const { race, table } = player.data;
    this.row = row;
    this.passage = planClip(player.data, wholeTick, row, view.featured.peek());
    const { moment } = this.passage;
    const name = personName(race.racers[row]?.name ?? "");
    this.picture = new ClipPicture(canvas, race, {
      row,
      // Worded for each frame, as the language may change.
      get title() {
        return moment ? `${momentTitle(moment)} · ${tableTitle(table)}` : tableTitle(table);
      },
      get text() {
        return moment ? momentText(moment, race) : name;
      },
    });
    this.recorder = new VideoRecorder(this.picture.canvas, format);
    this.sound = new RaceSound(() => this.recorder.synths);
    const words = [name, `${Math.floor(player.secondsAt(wholeTick))}s`];
    const cancelled = new Promise<null>((resolve) => {
      this.noteCancelled = () => resolve(null);
    });
    this.saved = Promise.race([cancelled, this.recorder.video])
      .then((video) => video && save(video, words))
      .finally(() => this.cleanUp());

    this.releaseView = view.holdAt(this.passage.fromTick);
    this.listeners.add(canvas, "drawn", (event: CustomEvent<Snapshot>) =>
      this.addFrame(event.detail),
    );
    // A hidden tab draws nothing, so the clip waits, and the next frame takes it up again.
    this.listeners.add(document, "visibilitychange", () => {
      this.recorder.pause();
      player.setPlaying(player.playing.peek());
    });
  }

  get hadSound(): boolean {
    return this.recorder.hadSound;
  }

  cancel(): void {
    this.noteCancelled();
  }

  private addFrame(snapshot: Snapshot): void {
    const { passage } = this;
    const { player } = this.view;
    const { race } = player.data;
    const standings = modeOf(race).ends ? standingsLines(race, snapshot, player.laps.peek()) : [];
    this.picture.draw(this.canvas, standings);
    if (++this.framesDrawn < SETTLING_FRAMES) return;
    if (this.framesDrawn === SETTLING_FRAMES) player.playPassage(passage);
    this.recorder.record();
    this.sound.update(snapshot, this.row, false);
    const played = playingSeconds({ ...passage, toTick: snapshot.tick }, player.data);
    this.progress.value = played / playingSeconds(passage, player.data);
    if (snapshot.tick < passage.toTick) return;
    this.listeners.removeAll();
    this.recorder.stop();
  }

  private cleanUp(): void {
    this.listeners.removeAll();
    this.recorder.stop();
    this.picture.release();
    this.releaseView();
  }
}

function save(video: Blob, words: string[]): string {
  if (!video.size) throw new Error("the recorder gave an empty file");
  const name = clipFileName(words, video);
  downloadFile(name, video);
  return name;
}
