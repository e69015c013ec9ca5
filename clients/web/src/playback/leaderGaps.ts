import type { Laps } from "../net/protocol";
import type { Snapshot } from "../net/wireFormat";

const CHECKPOINTS_PER_LAP = 256; // more than any route has
const MOST_SKIPPED = 3;

/** Times each car against the leader at every checkpoint, as a circuit's timing loops do. */
export class LeaderGaps {
  /** By grid row, how long after the leader it passed its last checkpoint. */
  readonly seconds: (number | undefined)[] = [];
  private readonly furthest: number[] = [];
  private readonly finished: boolean[] = [];
  private readonly leaderTimes = new Map<number, number>();

  push({ racers, time }: Snapshot, laps: Laps | null): void {
    for (const [row, { gate, place, finished }] of racers.entries()) {
      const reached = (laps?.racers[row]?.lap_times.length ?? 0) * CHECKPOINTS_PER_LAP + gate;
      const before = this.furthest[row] ?? reached;
      // A car that backs over the line shows the last checkpoint of a lap that it has not driven.
      const passed = Math.min(reached - before, gate + 1);
      if (passed > MOST_SKIPPED || passed < 0) continue;
      this.furthest[row] = reached;
      if (passed === 0 || this.finished[row]) continue;
      this.finished[row] = finished;
      if (place === 1) this.leaderTimes.set(reached, time);
      const leaderTime = this.leaderTimes.get(reached);
      this.seconds[row] = leaderTime === undefined ? undefined : time - leaderTime;
    }
  }
}
