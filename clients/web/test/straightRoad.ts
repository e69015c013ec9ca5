import { Road } from "../src/draw/table/roadGeometry";
import { type BranchDrawing, type Moment, TICKS_PER_SECOND } from "../src/net/protocol";
import type { Snapshot } from "../src/net/wireFormat";

export const SPEED = 500;
export const FINISH_X = 10_000;

export const ROAD = new Road({
  centre: [
    [0, 0],
    [FINISH_X, 0],
    [2 * FINISH_X, 0],
  ],
  half_widths: [100, 100, 100],
  ...{ first: 0, spacing: FINISH_X, open: true, lines: [0, FINISH_X] },
} as BranchDrawing);

/** Cars along a straight road, in grid order. */
export function along(time: number, ...xs: number[]): Snapshot {
  const racers = xs.map((x) => ({
    ...{ x, y: 0, vx: SPEED, vy: 0, seat: null, laps_down: 0, finished: x >= FINISH_X },
    place: 1 + xs.filter((other) => other > x).length,
    gap: (Math.max(...xs) - x) / SPEED,
  }));
  const tick = time * TICKS_PER_SECOND;
  return { time, tick, racers, phase: "racing", events: [], bodies: [] } as unknown as Snapshot;
}

export function moment(kind: Moment["kind"], time: number, racers: number[], value = 0): Moment {
  const tick = time * TICKS_PER_SECOND;
  return { type: "moment", kind, tick, from_tick: tick, to_tick: tick, racers, value, item: null };
}
