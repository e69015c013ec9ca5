import { TICKS_PER_SECOND } from "../net/protocol";
import type { Drive, Snapshot } from "../net/wireFormat";
import { LeadSmoother } from "./leadSmoother";
import { ServerClock } from "./serverClock";
import { SnapshotTimeline } from "./snapshotTimeline";

/** Cars go on this long after a snapshot was due, and then wait for the next. */
const MOST_LATE_MS = 500;
const MOST_LEAD_MS = 1000;
/** How long messages of one race may cross with those of the next. */
const CROSSING_MS = 2000;
const MOST_EARLY_TICKS = TICKS_PER_SECOND / 4;
const KEPT_TICKS = 4 * TICKS_PER_SECOND;

/** Chooses what to draw of a live race: ahead of the server for a driver, behind it otherwise. */
export class LiveFrames {
  readonly clock = new ServerClock();
  /** A paused race is drawn as it is, as extrapolating would move cars that are standing still. */
  paused = false;
  roundTripMs = 0;
  readonly kept: Snapshot[] = [];
  private readonly timeline = new SnapshotTimeline();
  private readonly smoother = new LeadSmoother();
  private lastDriveTick = 0;
  private first: { tick: number; atMs: number } | undefined;
  private restartExpectedUntilMs = 0;
  private lastFrame: { atMs: number; snapshot: Snapshot | undefined } | undefined;

  get newest(): Snapshot | undefined {
    return this.timeline.newest;
  }

  push(snapshot: Snapshot, nowMs: number): void {
    this.first ??= { tick: snapshot.tick, atMs: nowMs };
    if (snapshot.tick > (this.newest?.tick ?? -1)) this.kept.push(snapshot);
    while ((this.kept[0]?.tick ?? Infinity) < snapshot.tick - KEPT_TICKS) this.kept.shift();
    this.timeline.push(snapshot, nowMs);
    this.smoother.push(snapshot);
  }

  /**
   * An extra socket may bring the last race's snapshot after the first socket has announced this
   * race. Taken for the newest, it would freeze the picture until this race reached its tick.
   */
  mayBeOfLastRace({ tick }: Snapshot, nowMs: number): boolean {
    if (!this.first) return true;
    const sinceMs = nowMs - this.first.atMs;
    const expected = this.first.tick + (sinceMs * TICKS_PER_SECOND) / 1000;
    return sinceMs < CROSSING_MS && tick > expected + MOST_EARLY_TICKS;
  }

  /** Drives sent from now will reach the next race, where this race's ticks would delay them. */
  expectRestart(nowMs: number): void {
    this.restartExpectedUntilMs = nowMs + CROSSING_MS;
  }

  /** The tick at which a drive sent now is to apply. It never falls, so drives keep their order. */
  scheduleDrive(seat: number, drive: Drive, nowMs: number): number {
    const tick = this.leadTick(nowMs);
    if (tick === undefined || nowMs < this.restartExpectedUntilMs) return 0;
    this.lastDriveTick = Math.max(Math.round(tick), this.lastDriveTick);
    this.smoother.recordDrive(seat, this.lastDriveTick, drive);
    return this.lastDriveTick;
  }

  /** Each pane of a split screen asks in the same frame, and all get the same answer. */
  snapshotAt(nowMs: number, leading: boolean): Snapshot | undefined {
    if (this.lastFrame?.atMs !== nowMs) {
      const tick = leading && !this.paused ? this.leadTick(nowMs) : undefined;
      const snapshot =
        tick === undefined
          ? this.timeline.snapshotAt(nowMs)
          : this.smoother.snapshotAt(tick, nowMs);
      this.lastFrame = { atMs: nowMs, snapshot };
    }
    return this.lastFrame.snapshot;
  }

  private leadTick(nowMs: number): number | undefined {
    const [tick, newest] = [this.clock.arrivalTick(nowMs), this.newest];
    if (tick === undefined || !newest) return undefined;
    const mostMs = Math.min(this.roundTripMs + MOST_LATE_MS, MOST_LEAD_MS);
    return Math.min(tick, newest.tick + (mostMs * TICKS_PER_SECOND) / 1000);
  }
}
