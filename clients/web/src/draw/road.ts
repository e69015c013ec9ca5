import { cycle, mix, type Point } from "../maths";
import type { TableDrawing } from "../net/protocol";

export interface Pose extends Point {
  angle: number;
}

/** The shape of the road, for painting along. */
export class Road {
  readonly points: Point[];
  readonly length: number;
  readonly halfWidth: number;

  constructor(table: Pick<TableDrawing, "centre" | "length" | "half_width">) {
    this.points = table.centre.map(([x, y]) => ({ x, y }));
    this.length = table.length;
    this.halfWidth = table.half_width;
  }

  pose(along: number, lateral = 0): Pose {
    const place = (along / this.length) * this.points.length;
    const index = Math.floor(place);
    const share = place - index;
    const near = (offset: number): Point => {
      const [a, b] = [cycle(this.points, index + offset), cycle(this.points, index + offset + 1)];
      return { x: mix(a.x, b.x, share), y: mix(a.y, b.y, share) };
    };
    const [behind, here, ahead] = [near(-1), near(0), near(1)];
    const angle = Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    return { x: here.x - Math.sin(angle) * lateral, y: here.y + Math.cos(angle) * lateral, angle };
  }

  /** Distances about `gap` apart, in a number that meets itself at the line. */
  every(gap: number, multipleOf = 1): number[] {
    const count = Math.max(Math.round(this.length / gap / multipleOf), 1) * multipleOf;
    return Array.from({ length: count }, (_, n) => (n * this.length) / count);
  }

  /** The line `lateral` from the middle: all the way round, or between two distances. */
  path(lateral = 0, from = 0, to = this.length): Path2D {
    const path = new Path2D();
    const steps = Math.ceil(((to - from) / this.length) * this.points.length);
    for (let step = 0; step <= steps; step++) {
      const { x, y } = this.pose(mix(from, to, step / steps), lateral);
      path.lineTo(x, y);
    }
    if (to - from === this.length) path.closePath();
    return path;
  }
}
