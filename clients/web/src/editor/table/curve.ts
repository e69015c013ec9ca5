import { lastWhere } from "../../arrays";
import { clamp, cyclicAt, lerp, type Point } from "../../maths";
import type { Pair } from "./tableFile";

const MOST_SAMPLES = 4000;
const MOST_STEPS = 16;

interface Sample extends Point {
  along: number;
}

/**
 * The line through a road's points, close enough to the server's to place things along it.
 * A distance along it starts `runOff` past its first point.
 */
export class Curve {
  /** The distance at each of the road's points. */
  readonly pointDistances: number[] = [];
  readonly length: number;
  private readonly samples: Sample[] = [];

  constructor(
    centre: Pair[],
    readonly closed: boolean,
    runOff = 0,
  ) {
    const steps = clamp(Math.floor(MOST_SAMPLES / centre.length), 1, MOST_STEPS);
    const spans = centre.length - Number(!closed);
    let along = -runOff;
    for (let n = 0; centre.length && n <= spans * steps; n++) {
      const place = splineAt(centre, closed, Math.floor(n / steps), (n % steps) / steps);
      along += distance(this.samples[n - 1] ?? place, place);
      this.samples.push({ ...place, along });
      if (n % steps === 0 && n / steps < centre.length) this.pointDistances.push(along);
    }
    this.length = Math.max(along - runOff, 1);
  }

  /** The same place as a distance from 0 up to the length. */
  within(along: number): number {
    if (!this.closed) return clamp(along, 0, this.length);
    return ((along % this.length) + this.length) % this.length;
  }

  pointAt(along: number): Point {
    const place = this.closed ? this.within(along) : along;
    const before = lastWhere(this.samples, (each) => each.along <= place) ?? this.samples[0];
    if (!before) return { x: 0, y: 0 };
    const after = this.samples.find((each) => each.along > place) ?? before;
    const share = (place - before.along) / (after.along - before.along || 1);
    return { x: lerp(before.x, after.x, share), y: lerp(before.y, after.y, share) };
  }

  /** The line from one distance to another, which on a loop may run through the start. */
  pointsBetween(start: number, end: number): Point[] {
    const between = (from: number, to: number) =>
      this.samples.filter(({ along }) => along > from && along < to);
    const inner =
      end < start ? [...between(start, Infinity), ...between(0, end)] : between(start, end);
    return [this.pointAt(start), ...inner, this.pointAt(end)];
  }

  nearestDistance(to: Point): number {
    let [least, nearest] = [Infinity, 0];
    for (const [n, b] of this.samples.slice(1).entries()) {
      const a = this.samples[n] as Sample;
      const dot = (to.x - a.x) * (b.x - a.x) + (to.y - a.y) * (b.y - a.y);
      const share = clamp(dot / (distance(a, b) ** 2 || 1), 0, 1);
      const gap = distance(to, { x: lerp(a.x, b.x, share), y: lerp(a.y, b.y, share) });
      if (gap < least) [least, nearest] = [gap, lerp(a.along, b.along, share)];
    }
    return nearest;
  }
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** Centripetal Catmull-Rom, between the point at `index` and the next. */
function splineAt(centre: Pair[], closed: boolean, index: number, t: number): Point {
  const [a, b, c, d] = [-1, 0, 1, 2].map((n) => pointOrBeyond(centre, closed, index + n)) as [
    Point,
    Point,
    Point,
    Point,
  ];
  const knot = (from: Point, to: Point) => Math.max(Math.sqrt(distance(from, to)), 1e-6);
  const [ab, bc, cd] = [knot(a, b), knot(b, c), knot(c, d)];
  const cubic = (axis: "x" | "y") => {
    const rise = c[axis] - b[axis];
    const leaving = bc * ((b[axis] - a[axis]) / ab - (c[axis] - a[axis]) / (ab + bc)) + rise;
    const arriving = bc * ((d[axis] - c[axis]) / cd - (d[axis] - b[axis]) / (bc + cd)) + rise;
    const [square, cube] = [3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise];
    return b[axis] + t * (leaving + t * (square + t * cube));
  };
  return { x: cubic("x"), y: cubic("y") };
}

/** A loop repeats, and an open line runs straight on past its ends. */
function pointOrBeyond(centre: Pair[], closed: boolean, index: number): Point {
  const within = closed ? index : clamp(index, 0, centre.length - 1);
  const [x, y] = cyclicAt(centre, within);
  if (within === index) return { x, y };
  const [innerX, innerY] = cyclicAt(centre, within + Math.sign(within - index));
  return { x: 2 * x - innerX, y: 2 * y - innerY };
}
