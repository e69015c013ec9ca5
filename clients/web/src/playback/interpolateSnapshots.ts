import { lerp, wrapAngle } from "../maths";
import { TICKS_PER_SECOND } from "../net/protocol";
import type { Racer, Snapshot } from "../net/wireFormat";

/** The race at a tick between two snapshots. A car that was put down elsewhere does not slide. */
export function interpolateSnapshots(from: Snapshot, to: Snapshot, tick: number): Snapshot {
  const fraction = (tick - from.tick) / (to.tick - from.tick);
  const seconds = (to.tick - from.tick) / TICKS_PER_SECOND;
  return {
    ...from,
    tick,
    time: lerp(from.time, to.time, fraction),
    view: from.view &&
      to.view && {
        ...from.view,
        x: lerp(from.view.x, to.view.x, fraction),
        y: lerp(from.view.y, to.view.y, fraction),
      },
    racers: from.racers.map((a, row) =>
      interpolateRacer(a, to.racers[row] ?? a, fraction, seconds),
    ),
    bodies: from.bodies.map((a) => {
      const b = to.bodies.find(
        ({ index, placings }) => index === a.index && placings === a.placings,
      );
      return b ? { ...a, x: lerp(a.x, b.x, fraction), y: lerp(a.y, b.y, fraction) } : a;
    }),
  };
}

function interpolateRacer(a: Racer, b: Racer, fraction: number, seconds: number): Racer {
  if (a.placings !== b.placings) return a;
  return {
    ...a,
    x: hermite(a.x, a.vx * seconds, b.x, b.vx * seconds, fraction),
    y: hermite(a.y, a.vy * seconds, b.y, b.vy * seconds, fraction),
    vx: lerp(a.vx, b.vx, fraction),
    vy: lerp(a.vy, b.vy, fraction),
    heading: a.heading + wrapAngle(b.heading - a.heading) * fraction,
    height: lerp(a.height, b.height, fraction),
    falling: lerp(a.falling, b.falling, fraction),
  };
}

function hermite(
  from: number,
  startSlope: number,
  to: number,
  endSlope: number,
  t: number,
): number {
  const rise = to - from;
  const square = 3 * rise - 2 * startSlope - endSlope;
  return from + t * (startSlope + t * (square + t * (startSlope + endSlope - 2 * rise)));
}
