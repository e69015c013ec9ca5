import { clamp, cyclicAt, lerp, type Point, wrapAngle } from "../../maths";
import type { BranchDrawing } from "../../net/protocol";

type RoadDrawing = Omit<BranchDrawing, "name">;

export interface Pose extends Point {
  angle: number;
}

/** A road's shape: poses, widths and outlines by distance along its centre line. */
export class Road {
  readonly points: Point[];
  /** Half the road's width where it is widest. */
  readonly halfWidth: number;
  /** The distances at which it begins and ends. A sprint's road runs on past its two lines. */
  readonly from: number;
  readonly to: number;
  /** The roads that it forks from or into. */
  joinedRoads: Road[] = [];
  private readonly areas = new Map<number, Path2D>();

  constructor(readonly drawing: RoadDrawing) {
    this.points = drawing.centre.map(([x, y]) => ({ x, y }));
    this.halfWidth = Math.max(...drawing.half_widths);
    this.from = drawing.first;
    this.to = drawing.first + drawing.spacing * (this.points.length - Number(drawing.open));
  }

  get edges(): Path2D[] {
    return [-1, 1].map((side) => this.path(side));
  }

  pose(along: number, lateral = 0): Pose {
    const near = (offset: number): Point => {
      const [a, b, fraction] = this.neighbours(this.points, along + offset * this.drawing.spacing);
      return { x: lerp(a.x, b.x, fraction), y: lerp(a.y, b.y, fraction) };
    };
    const [behind, here, ahead] = [near(-1), near(0), near(1)];
    const angle = Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    return { x: here.x - Math.sin(angle) * lateral, y: here.y + Math.cos(angle) * lateral, angle };
  }

  /** `fraction` runs from -1 at the left edge to 1 at the right. `margin` adds units outward. */
  poseAcross(along: number, fraction: number, margin = 0): Pose {
    return this.pose(along, fraction * this.halfWidthAt(along) + Math.sign(fraction) * margin);
  }

  halfWidthAt(along: number): number {
    return lerp(...this.neighbours(this.drawing.half_widths, along));
  }

  bankAt(along: number): number {
    return lerp(...this.neighbours(this.drawing.banks, along));
  }

  /** How far the road turns between two distances. */
  turnBetween(from: number, to: number): number {
    return wrapAngle(this.pose(to).angle - this.pose(from).angle);
  }

  /** Distances about `gap` apart, along the whole road or between `from` and `to`. */
  distancesEvery(gap: number, from = this.from, to = this.to): number[] {
    const count = Math.max(Math.round((to - from) / gap), 1);
    const wholeLoop = !this.drawing.open && to - from >= this.to - this.from;
    return Array.from({ length: count + Number(!wholeLoop) }, (_, n) => lerp(from, to, n / count));
  }

  /** Poses `gap` apart, measured along the edge itself, which is shorter inside a bend. */
  edgePoses(side: number, margin: number, gap: number): Pose[] {
    const poses = [this.poseAcross(this.from, side, margin)];
    for (const along of this.distancesEvery(gap / 12)) {
      const [last, pose] = [poses[poses.length - 1] as Pose, this.poseAcross(along, side, margin)];
      if (Math.hypot(pose.x - last.x, pose.y - last.y) >= gap * 0.96) poses.push(pose);
    }
    const [first, last] = [poses[0] as Pose, poses[poses.length - 1] as Pose];
    return Math.hypot(first.x - last.x, first.y - last.y) < gap * 0.7 ? poses.slice(0, -1) : poses;
  }

  /** Whether a point is well inside the road. */
  covers({ x, y }: Point): boolean {
    const widths = this.drawing.half_widths;
    return this.points.some(
      (point, n) => (point.x - x) ** 2 + (point.y - y) ** 2 < ((widths[n] as number) * 0.95) ** 2,
    );
  }

  /** The distance along the road that is closest to a point. Given `near`, it looks only there. */
  nearestDistance({ x, y }: Point, near?: number): number {
    const { spacing } = this.drawing;
    const distances =
      near === undefined
        ? this.distancesEvery(spacing)
        : this.distancesEvery(spacing, near - 80, near + 80);
    const gaps = distances.map((along) =>
      Math.hypot(this.pose(along).x - x, this.pose(along).y - y),
    );
    return distances[gaps.indexOf(Math.min(...gaps))] as number;
  }

  lanes(count: number): Path2D[] {
    return Array.from({ length: count }, (_, n) => this.path((2 * n + 1) / count - 1));
  }

  /** The road as an area, grown by `margin` on each side. */
  area(margin: number): Path2D {
    const area = this.areas.get(margin) ?? this.strip(this.from, this.to, -1, 1, margin);
    this.areas.set(margin, area);
    return area;
  }

  /** The area between two distances and two fractions of the width. */
  strip(from: number, to: number, left: number, right: number, margin = 0): Path2D {
    const distances = [...this.distancesEvery(this.drawing.spacing, from, to), to];
    const path = new Path2D();
    for (const { x, y } of [
      ...distances.map((along) => this.poseAcross(along, left, margin)),
      ...[...distances].reverse().map((along) => this.poseAcross(along, right, margin)),
    ])
      path.lineTo(x, y);
    path.closePath();
    return path;
  }

  private path(fraction: number): Path2D {
    const path = new Path2D();
    for (const along of this.distancesEvery(this.drawing.spacing)) {
      const { x, y } = this.poseAcross(along, fraction);
      path.lineTo(x, y);
    }
    if (!this.drawing.open) path.closePath();
    return path;
  }

  /** The values at the points on either side of a distance, and how far it is between them. */
  private neighbours<T>(values: T[], along: number): [T, T, number] {
    const raw = (along - this.from) / this.drawing.spacing;
    const position = this.drawing.open ? clamp(raw, 0, values.length - 1.0001) : raw;
    const index = Math.floor(position);
    return [cyclicAt(values, index), cyclicAt(values, index + 1), position - index];
  }
}
