import { computed, effect, signal } from "@preact/signals";
import { lastWhere, sorted } from "../../arrays";
import { type Moment, type Screening, TICKS_PER_SECOND } from "../../net/protocol";
import { ReplayPlayer } from "../../playback/replayPlayer";
import type { ReplayAddress } from "../pageAddress";
import type { CameraTarget } from "../race/paneLayout";

const RUN_IN_SECONDS = 1;
/** So soon after a moment begins, "previous" means the one before it, as on a music player. */
const JUST_BEGUN_TICKS = 1.5 * TICKS_PER_SECOND;

/** What the viewer shows of a replay: where it has got to, and which car the camera is on. */
export class ReplayView {
  readonly player: ReplayPlayer;
  /** The choice in the Follow box. */
  readonly chosenTarget = signal<CameraTarget>("director");
  /** The moment that was jumped to. Its car is followed for as long as it lasts. */
  readonly featured = signal<Moment | undefined>(undefined);
  /** A car that the camera must stay on, as it must while a clip is recorded. */
  private readonly heldRow = signal<number | undefined>(undefined);
  readonly showsReel = signal(false);
  readonly cameraTarget = computed((): CameraTarget => {
    const chosen = this.chosenTarget.value;
    if (chosen === "table") return chosen;
    return this.heldRow.value ?? this.featured.value?.racers[0] ?? chosen;
  });
  /** Whether it is still as a link to a tick opened it. */
  readonly isPausedAtLink = signal(false);
  /** The car that the pane last said it was on. */
  shownRow = 0;
  /** In the order in which they begin. */
  private readonly moments: Moment[];

  constructor(screening: Screening, { row, tick, startSeconds }: Partial<ReplayAddress>) {
    this.player = new ReplayPlayer(screening);
    this.moments = sorted(this.player.allMoments, (a, b) => a.from_tick - b.from_tick);
    if (row !== undefined && screening.race.racers[row]) this.chosenTarget.value = row;
    if (tick !== undefined) {
      this.player.seek(tick);
      this.player.setPlaying(false);
      this.isPausedAtLink.value = true;
    } else if (startSeconds) this.player.seekTime(startSeconds - RUN_IN_SECONDS);
    effect(() => {
      const [moment, now] = [this.featured.value, this.player.tick.value];
      if (moment && (now < moment.from_tick || now > moment.to_tick))
        this.featured.value = undefined;
    });
    const openedAt = this.player.tick.peek();
    effect(() => {
      if (this.player.tick.value !== openedAt || this.showsReel.value)
        this.isPausedAtLink.value = false;
    });
    effect(() => {
      this.player.slowsPhotoFinish = this.chosenTarget.value === "director";
    });
  }

  /** The grid row that the camera is on. */
  get row(): number {
    const target = this.cameraTarget.peek();
    return typeof target === "number" ? target : this.shownRow;
  }

  get wholeTick(): number {
    return Math.floor(this.player.tick.peek());
  }

  /** Of two that begin together, each comes after the other in turn, so none is out of reach. */
  get nextMoment(): Moment | undefined {
    const [featured, now] = [this.featured.value, this.player.tick.value];
    if (featured) return this.moments[this.moments.indexOf(featured) + 1];
    return this.moments.find(({ from_tick }) => from_tick >= now);
  }

  get previousMoment(): Moment | undefined {
    const [featured, now] = [this.featured.value, this.player.tick.value];
    if (!featured) return lastWhere(this.moments, ({ from_tick }) => from_tick < now);
    const hasJustBegun = now - featured.from_tick < JUST_BEGUN_TICKS;
    return hasJustBegun ? this.moments[this.moments.indexOf(featured) - 1] : featured;
  }

  jumpTo(moment: Moment | undefined): void {
    if (!moment) return;
    this.player.seek(moment.from_tick);
    this.featured.value = moment;
  }

  skip(ticks: number): void {
    this.player.seek(this.player.tick.peek() + ticks);
  }

  follow(target: CameraTarget): void {
    this.featured.value = undefined;
    this.chosenTarget.value = target;
  }

  /** Pauses at that tick with the camera held on its car. The function returned puts all back. */
  holdAt(tick: number): () => void {
    const { player, featured, heldRow } = this;
    const before = { tick: player.tick.peek(), playing: player.playing.peek() };
    const moment = featured.peek();
    heldRow.value = this.row;
    player.seek(tick);
    player.setPlaying(false);
    return () => {
      player.seek(before.tick);
      player.setPlaying(before.playing);
      featured.value = moment;
      heldRow.value = undefined;
    };
  }

  toggleReel(): void {
    this.showsReel.value = !this.showsReel.value;
    this.player.setPlaying(false);
  }
}
