import { last } from "../arrays";
import { type Moment, TICKS_PER_SECOND } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";
import { interpolateSnapshots } from "./interpolateSnapshots";

const RUN_IN_TICKS = 0.7 * TICKS_PER_SECOND;
const TICKS_PER_MS = (0.3 * TICKS_PER_SECOND) / 1000;
const RUN_IN_MS = RUN_IN_TICKS / TICKS_PER_MS;
const STILL_MS = 1300;
/** A tab that was hidden has had too few snapshots to draw the cars between them. */
const MOST_TICKS_APART = TICKS_PER_SECOND / 2;
/** A penalty can make a finish close on the clock between cars that are far apart. */
const MOST_DISTANCE = 300;

/** A photo finish in slow motion, which ends on a still of the winner on the line. */
export class FinishClip {
  static readonly LENGTH_MS = RUN_IN_MS + STILL_MS;

  private constructor(
    readonly moment: Moment,
    private readonly snapshots: Snapshot[],
  ) {}

  /** Null if the snapshots, which are in order, do not show that finish. */
  static from(moment: Moment, kept: Snapshot[]): FinishClip | null {
    const start = kept.filter(({ tick }) => tick <= moment.tick - RUN_IN_TICKS).length - 1;
    const end = kept.findIndex(({ tick }) => tick > moment.tick);
    if (start < 0 || end < 0) return null;
    const snapshots = kept.slice(start, end + 1);
    const hasHole = snapshots.some(
      ({ tick }, n) => tick - (snapshots[n - 1]?.tick ?? tick) > MOST_TICKS_APART,
    );
    const [winner, second] = moment.racers.map((row) => last(snapshots)?.racers[row]);
    if (hasHole || !winner || !second) return null;
    const together = Math.hypot(winner.x - second.x, winner.y - second.y) <= MOST_DISTANCE;
    return together ? new FinishClip(moment, snapshots) : null;
  }

  snapshotAt(elapsedMs: number): Snapshot {
    const tick = this.moment.tick - Math.max(RUN_IN_TICKS - elapsedMs * TICKS_PER_MS, 0);
    const next = this.snapshots.findIndex((each) => each.tick > tick);
    const [from, to] = this.snapshots.slice(next - 1) as [Snapshot, Snapshot];
    const snapshot = interpolateSnapshots(from, to, tick);
    const racers = snapshot.racers.map((racer) => ({ ...racer, advice: null }));
    return { ...snapshot, racers, events: [], view: null };
  }
}
