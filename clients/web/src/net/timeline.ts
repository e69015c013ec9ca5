import { clamp } from "../maths";
import { between } from "./between";
import { TICKS_PER_SECOND } from "./protocol";
import type { RaceEvent, Snapshot } from "./wire";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const KEPT = 90;
const MARGIN_TICKS = 1;
const LONGEST_DELAY_TICKS = 30;
const MOST_WARP = 0.08;

interface Arrival {
  snapshot: Snapshot;
  /** The tick that this clock would have had to be drawing to just not miss it, less the time. */
  need: number;
}

/** Plays snapshots slightly in the past, as far back as their recent jitter calls for. */
export class Timeline {
  private arrivals: Arrival[] = [];
  private playhead = -Infinity;
  private drawnAtMs = 0;

  get newest(): Snapshot | undefined {
    return this.arrivals.at(-1)?.snapshot;
  }

  push(snapshot: Snapshot, nowMs: number): void {
    const previous = this.newest?.tick ?? snapshot.tick - 2;
    if (snapshot.tick <= previous) return;
    // Until this one came, there was nothing to draw past the one before.
    this.arrivals.push({ snapshot, need: previous - nowMs * TICKS_PER_MS });
    if (this.arrivals.length > KEPT) this.arrivals.shift();
  }

  /** The moment to draw now, holding the events since the last call. */
  at(nowMs: number): Snapshot | undefined {
    const newest = this.newest;
    if (!newest) return undefined;
    const before = this.playhead;
    this.advance(nowMs, newest.tick);
    const next = this.arrivals.findIndex(({ snapshot }) => snapshot.tick > this.playhead);
    const from = this.arrivals[next - 1]?.snapshot;
    const to = this.arrivals[next]?.snapshot ?? newest;
    const moment = from ? between(from, to, this.playhead) : to;
    return { ...moment, events: this.eventsSince(before) };
  }

  private advance(nowMs: number, newestTick: number): void {
    const elapsed = (nowMs - this.drawnAtMs) * TICKS_PER_MS;
    const gap = this.target(nowMs) - (this.playhead + elapsed);
    this.drawnAtMs = nowMs;
    // Small gaps are closed by running a little fast or slow, which cannot be seen.
    const playhead =
      gap > LONGEST_DELAY_TICKS
        ? this.target(nowMs)
        : this.playhead + elapsed * (1 + clamp(gap / 20, -MOST_WARP, MOST_WARP));
    this.playhead = Math.min(playhead, newestTick);
  }

  private target(nowMs: number): number {
    const needs = this.arrivals.map(({ need }) => need).sort((a, b) => a - b);
    const worst = needs[Math.floor(needs.length / 40)] ?? 0;
    const best = needs.at(-1) ?? 0;
    return nowMs * TICKS_PER_MS + Math.max(worst - MARGIN_TICKS, best - LONGEST_DELAY_TICKS);
  }

  private eventsSince(tick: number): RaceEvent[] {
    const since = Math.max(tick, this.playhead - LONGEST_DELAY_TICKS);
    return this.arrivals.flatMap(({ snapshot }) =>
      snapshot.tick > since && snapshot.tick <= this.playhead ? snapshot.events : [],
    );
  }
}
