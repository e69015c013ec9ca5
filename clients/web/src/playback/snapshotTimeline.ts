import { last } from "../arrays";
import { clamp } from "../maths";
import { TICKS_PER_SECOND } from "../net/protocol";
import type { RaceEvent, Snapshot } from "../net/wireFormat";
import { interpolateSnapshots } from "./interpolateSnapshots";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const MAX_SNAPSHOTS = 90;
const MAX_EVENTS = 16;
const MARGIN_TICKS = 1;
const MAX_DELAY_TICKS = 30;
const MAX_SLEW = 0.08;

interface Arrival {
  snapshot: Snapshot;
  /**
   * The furthest ahead of this page's clock, in ticks, that playback could have been without
   * running out of snapshots before this one arrived.
   */
  safeOffset: number;
}

/** A jitter buffer: plays snapshots slightly in the past, as far back as their lateness needs. */
export class SnapshotTimeline {
  private arrivals: Arrival[] = [];
  /** Of snapshots that another socket's had overtaken. They are played with the next one. */
  private overtakenEvents: RaceEvent[] = [];
  private playheadTick = -Infinity;
  private drawnAtMs = 0;

  get newest(): Snapshot | undefined {
    return last(this.arrivals)?.snapshot;
  }

  push(snapshot: Snapshot, nowMs: number): void {
    const previous = this.newest?.tick ?? snapshot.tick - 2;
    if (snapshot.tick <= previous) {
      this.overtakenEvents = [...this.overtakenEvents, ...snapshot.events].slice(-MAX_EVENTS);
      return;
    }
    const events = [...this.overtakenEvents.splice(0), ...snapshot.events];
    // Until this snapshot arrived, playback could not have passed the previous one's tick.
    const safeOffset = previous - nowMs * TICKS_PER_MS;
    this.arrivals.push({ snapshot: { ...snapshot, events }, safeOffset });
    if (this.arrivals.length > MAX_SNAPSHOTS) this.arrivals.shift();
  }

  /** The snapshot to draw now, holding the events since the last call. */
  snapshotAt(nowMs: number): Snapshot | undefined {
    const newest = this.newest;
    if (!newest) return undefined;
    const previousTick = this.playheadTick;
    this.advance(nowMs, newest.tick);
    const next = this.arrivals.findIndex(({ snapshot }) => snapshot.tick > this.playheadTick);
    const from = this.arrivals[next - 1]?.snapshot;
    const to = this.arrivals[next]?.snapshot ?? newest;
    const current = from ? interpolateSnapshots(from, to, this.playheadTick) : to;
    return { ...current, events: this.eventsSince(previousTick) };
  }

  private advance(nowMs: number, newestTick: number): void {
    const elapsedTicks = (nowMs - this.drawnAtMs) * TICKS_PER_MS;
    const gapTicks = this.targetTick(nowMs) - (this.playheadTick + elapsedTicks);
    this.drawnAtMs = nowMs;
    // Small gaps are closed by running a little fast or slow, which cannot be seen.
    const playheadTick =
      gapTicks > MAX_DELAY_TICKS
        ? this.targetTick(nowMs)
        : this.playheadTick + elapsedTicks * (1 + clamp(gapTicks / 20, -MAX_SLEW, MAX_SLEW));
    this.playheadTick = Math.min(playheadTick, newestTick);
  }

  private targetTick(nowMs: number): number {
    const offsets = this.arrivals.map(({ safeOffset }) => safeOffset).sort((a, b) => a - b);
    const worst = offsets[Math.floor(offsets.length / 40)] ?? 0;
    const best = last(offsets) ?? 0;
    return nowMs * TICKS_PER_MS + Math.max(worst - MARGIN_TICKS, best - MAX_DELAY_TICKS);
  }

  private eventsSince(tick: number): RaceEvent[] {
    const since = Math.max(tick, this.playheadTick - MAX_DELAY_TICKS);
    return this.arrivals.flatMap(({ snapshot }) =>
      snapshot.tick > since && snapshot.tick <= this.playheadTick ? snapshot.events : [],
    );
  }
}
