import { Clock } from "./clock";
import { Foresight } from "./foresight";
import { MOST_TICKS_AHEAD } from "./protocol";
import { Timeline } from "./timeline";
import type { Drive, Snapshot } from "./wire";

/** One race as it reaches this page, and which moment of it to draw. */
export class Feed {
  readonly clock = new Clock();
  /** A race that is standing still is drawn as it is, and not led. */
  still = false;
  private readonly timeline = new Timeline();
  private readonly foresight = new Foresight();
  private named = 0;
  private frame: { atMs: number; moment: Snapshot | undefined } | undefined;

  get newest(): Snapshot | undefined {
    return this.timeline.newest;
  }

  push(snapshot: Snapshot, nowMs: number): void {
    this.timeline.push(snapshot, nowMs);
    this.foresight.push(snapshot);
  }

  /** The tick that a drive sent now is to name. It never goes back, so drives keep their order. */
  name(seat: number, drive: Drive, nowMs: number): number {
    const tick = this.leadTick(nowMs);
    if (tick === undefined) return 0;
    this.named = Math.max(Math.round(tick), this.named);
    this.foresight.note(seat, this.named, drive);
    return this.named;
  }

  /** Each pane of a split screen asks in the same frame, and all get the same answer. */
  at(nowMs: number, leading: boolean): Snapshot | undefined {
    if (this.frame?.atMs !== nowMs) {
      const tick = leading && !this.still ? this.leadTick(nowMs) : undefined;
      const moment = tick === undefined ? this.timeline.at(nowMs) : this.foresight.at(tick, nowMs);
      this.frame = { atMs: nowMs, moment };
    }
    return this.frame.moment;
  }

  private leadTick(nowMs: number): number | undefined {
    const [tick, newest] = [this.clock.tickAt(nowMs), this.newest];
    return tick === undefined || !newest
      ? undefined
      : Math.min(tick, newest.tick + MOST_TICKS_AHEAD);
  }
}
