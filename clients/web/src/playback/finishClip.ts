import { countUpTo } from "../arrays";
import { type Moment, TICKS_PER_SECOND } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";
import { interpolateSnapshots } from "./interpolateSnapshots";
import { SLOW_MOTION } from "./slowMotion";

const TICKS_PER_MS = (SLOW_MOTION.speed * TICKS_PER_SECOND) / 1000;
const STILL_MS = 1500;
/** Cars cannot be drawn truly between snapshots further apart, as a stall or a hidden tab leaves. */
const MOST_TICKS_APART = TICKS_PER_SECOND / 2;
/** A penalty can make a finish close on the clock between cars that are far apart. */
const MOST_DISTANCE = 300;

/** A live race's photo finish in slow motion, which ends on a still of the winner on the line. */
export class FinishClip {
  private readonly runInTicks: number;

  private constructor(
    readonly moment: Moment,
    private readonly snapshots: Snapshot[],
  ) {
    this.runInTicks = Math.min(moment.tick - (snapshots[0]?.tick ?? 0), SLOW_MOTION.beforeTicks);
  }

  /** Null if the snapshots, which are in order, do not show the line. A hole shortens the run-in. */
  static from(moment: Moment, kept: Snapshot[]): FinishClip | null {
    const end = countUpTo(kept, ({ tick }) => tick, moment.tick);
    const followsOn = (n: number) =>
      (kept[n]?.tick ?? Infinity) - (kept[n - 1]?.tick ?? -Infinity) <= MOST_TICKS_APART;
    let start = end;
    while (followsOn(start)) start--;
    const [winner, second] = moment.racers.map((row) => kept[end]?.racers[row]);
    if (start === end || !winner || !second) return null;
    const together = Math.hypot(winner.x - second.x, winner.y - second.y) <= MOST_DISTANCE;
    return together ? new FinishClip(moment, kept.slice(start, end + 1)) : null;
  }

  get lengthMs(): number {
    return this.runInTicks / TICKS_PER_MS + STILL_MS;
  }

  snapshotAt(elapsedMs: number): Snapshot {
    const tick = this.moment.tick - Math.max(this.runInTicks - elapsedMs * TICKS_PER_MS, 0);
    const next = countUpTo(this.snapshots, (each) => each.tick, tick);
    const [from, to] = this.snapshots.slice(next - 1) as [Snapshot, Snapshot];
    const snapshot = interpolateSnapshots(from, to, tick);
    const racers = snapshot.racers.map((racer) => ({ ...racer, advice: null }));
    return { ...snapshot, racers, events: [], view: null };
  }
}
