// A moment between two snapshots.

import { mix, wrapAngle } from "../maths";
import { TICKS_PER_SECOND } from "./protocol";
import type { Racer, Snapshot } from "./wire";

export function between(from: Snapshot, to: Snapshot, tick: number): Snapshot {
  const share = (tick - from.tick) / (to.tick - from.tick);
  const seconds = (to.tick - from.tick) / TICKS_PER_SECOND;
  return {
    ...from,
    tick,
    time: mix(from.time, to.time, share),
    view: from.view &&
      to.view && {
        ...from.view,
        x: mix(from.view.x, to.view.x, share),
        y: mix(from.view.y, to.view.y, share),
      },
    racers: from.racers.map((a, row) => racerBetween(a, to.racers[row] ?? a, share, seconds)),
  };
}

function racerBetween(a: Racer, b: Racer, share: number, seconds: number): Racer {
  if (a.placings !== b.placings) return a;
  return {
    ...a,
    x: hermite(a.x, a.vx * seconds, b.x, b.vx * seconds, share),
    y: hermite(a.y, a.vy * seconds, b.y, b.vy * seconds, share),
    vx: mix(a.vx, b.vx, share),
    vy: mix(a.vy, b.vy, share),
    heading: a.heading + wrapAngle(b.heading - a.heading) * share,
    height: mix(a.height, b.height, share),
    falling: mix(a.falling, b.falling, share),
  };
}

function hermite(from: number, leaving: number, to: number, arriving: number, t: number): number {
  const rise = to - from;
  const square = 3 * rise - 2 * leaving - arriving;
  return from + t * (leaving + t * (square + t * (leaving + arriving - 2 * rise)));
}
