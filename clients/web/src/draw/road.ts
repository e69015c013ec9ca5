import { cycle, mix, type Point, wrapAngle } from "../maths";
import type { TableDrawing } from "../net/protocol";

export interface Pose extends Point {
  angle: number;
}

/** The shape of the road, for painting along. */
export class Road {
  readonly points: Point[];
  readonly length: number;
  readonly halfWidth: number;
  readonly middle: Path2D;
  readonly edges: Path2D[];

  constructor(table: Pick<TableDrawing, "centre" | "length" | "half_width">) {
    this.points = table.centre.map(([x, y]) => ({ x, y }));
    this.length = table.length;
    this.halfWidth = table.half_width;
    this.middle = this.path(0);
    this.edges = [this.path(-this.halfWidth), this.path(this.halfWidth)];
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

  /** How far the road turns between two distances. */
  turn(from: number, to: number): number {
    return wrapAngle(this.pose(to).angle - this.pose(from).angle);
  }

  /** Distances about `gap` apart, all the way round. */
  every(gap: number): number[] {
    const count = Math.max(Math.round(this.length / gap), 1);
    return Array.from({ length: count }, (_, n) => (n * this.length) / count);
  }

  /** Poses `gap` apart as measured along the line `lateral`, which is shorter inside a bend. */
  spaced(lateral: number, gap: number): Pose[] {
    const poses = [this.pose(0, lateral)];
    for (const along of this.every(gap / 12)) {
      const [last, pose] = [poses.at(-1) as Pose, this.pose(along, lateral)];
      if (Math.hypot(pose.x - last.x, pose.y - last.y) >= gap * 0.96) poses.push(pose);
    }
    const [first, last] = [poses[0] as Pose, poses.at(-1) as Pose];
    return Math.hypot(first.x - last.x, first.y - last.y) < gap * 0.7 ? poses.slice(0, -1) : poses;
  }

  /** Whether a point is well inside the road. */
  covers({ x, y }: Point): boolean {
    const reach = (this.halfWidth * 0.95) ** 2;
    return this.points.some((point) => (point.x - x) ** 2 + (point.y - y) ** 2 < reach);
  }

  lanes(count: number): Path2D[] {
    return Array.from({ length: count }, (_, n) =>
      this.path(this.halfWidth * ((2 * n + 1) / count - 1)),
    );
  }

  private path(lateral: number): Path2D {
    const path = new Path2D();
    for (const along of this.every(this.length / this.points.length)) {
      const { x, y } = this.pose(along, lateral);
      path.lineTo(x, y);
    }
    path.closePath();
    return path;
  }
}
