import { type Box, boxAround, contains, type Point } from "../../maths";
import type { RaceEvent, Racer, Snapshot } from "../../net/wireFormat";
import { prefersReducedMotion } from "../../reducedMotion";
import { black, type Context2D, polyline, stroke } from "../canvasHelpers";
import type { Scenery } from "../table/scenery";
import type { TileLevels } from "../table/tileLevels";
import { Particles } from "./particles";

const MIN_SKID_LENGTH = 14;
const MAX_SKID_LENGTH = 80;
/** Each mark has its tile drawn afresh. A car that waits a frame leaves a longer one. */
const MOST_MARKS_PER_FRAME = 5;
const WET_SECONDS = 0.45;
const PUFFS_PER_SECOND = 24;
const CONFETTI = ["#ffd23f", "#e5484d", "#3e8ef7", "#4ade80", "#f277bd"];
const SMOKE = { color: "#3a3644", count: 1, speed: 30, size: 11, seconds: 0.7, grows: true };

interface Trail {
  wheels: Point[] | undefined;
  /** Tyres that have been through a patch leave tracks of its colour for this long. */
  wet: { color: string; seconds: number };
}

/** Skid marks, spray, dust, sparks and confetti from the cars. */
export class CarEffects {
  private readonly particles = new Particles();
  private readonly trails: Trail[] = [];
  private marksLeft = 0;

  constructor(
    private readonly scenery: Scenery,
    private readonly tiles: TileLevels,
  ) {}

  /** Only cars within `nearby` have any effects, so that those out of sight cost nothing. */
  update(snapshot: Snapshot, seconds: number, nearby: Box): void {
    this.marksLeft = MOST_MARKS_PER_FRAME;
    for (const [row, racer] of snapshot.racers.entries()) {
      if (!contains(nearby, racer)) continue;
      this.trails[row] ??= { wheels: undefined, wet: { color: "", seconds: 0 } };
      this.leaveTrail(racer, this.trails[row], seconds);
      if (!prefersReducedMotion() && Math.random() < seconds * PUFFS_PER_SECOND)
        this.emitDust(racer);
    }
    for (const event of prefersReducedMotion() ? [] : snapshot.events) {
      const racer = snapshot.racers[event.racer ?? -1];
      if (racer && contains(nearby, racer)) this.emitForEvent(event, racer);
    }
  }

  draw(ctx: Context2D, seconds: number): void {
    this.particles.draw(ctx, seconds);
  }

  private leaveTrail(racer: Racer, trail: Trail, seconds: number): void {
    const spray = this.scenery.sprayColor(racer.surface);
    trail.wet = spray
      ? { color: spray, seconds: WET_SECONDS }
      : { ...trail.wet, seconds: trail.wet.seconds - seconds };
    const skidding =
      racer.sliding || racer.spinning || (racer.drive.brake > 0.9 && speedOf(racer) > 250);
    if (!onTheTable(racer) || !(skidding || trail.wet.seconds > 0)) {
      trail.wheels = undefined;
      return;
    }
    const [before, now] = [trail.wheels, rearWheels(racer)];
    const moved = before
      ? Math.hypot(now[0].x - (before[0] as Point).x, now[0].y - (before[0] as Point).y)
      : Infinity;
    if (moved < MIN_SKID_LENGTH || !this.marksLeft) return;
    trail.wheels = now;
    if (!before || moved > MAX_SKID_LENGTH) return;
    this.marksLeft--;
    const marks = new Path2D();
    for (const [n, { x, y }] of before.entries())
      marks.addPath(polyline(x, y, (now[n] as Point).x, (now[n] as Point).y));
    this.tiles.paintOnto(boxAround([...before, ...now], 3), (ctx) => {
      ctx.globalAlpha = trail.wet.seconds > 0 ? trail.wet.seconds : 1;
      stroke(ctx, marks, trail.wet.seconds > 0 ? trail.wet.color : black(0.13), 4, "butt");
    });
  }

  private emitDust(racer: Racer): void {
    if (Math.random() < racer.damage * 0.6 && onTheTable(racer)) this.particles.emit(racer, SMOKE);
    if (!onTheTable(racer) || speedOf(racer) < 80) return;
    const spray = this.scenery.sprayColor(racer.surface);
    const wheel = rearWheels(racer)[Math.random() < 0.5 ? 0 : 1];
    const baseVelocity = { x: racer.vx * 0.35, y: racer.vy * 0.35 };
    if (spray) {
      this.particles.emit(
        wheel,
        { color: spray, count: 4, speed: 190, size: 5, seconds: 0.45 },
        baseVelocity,
      );
    } else if (racer.sliding || racer.off_track) {
      this.particles.emit(wheel, this.dust(1, 30), baseVelocity);
    }
  }

  private emitForEvent({ kind, strength }: RaceEvent, racer: Racer): void {
    if (kind === "bump" || kind === "hit" || kind === "knock") {
      const count = Math.min(3 + strength / 35, 14);
      for (const color of ["#ffd23f", "#ff8a2a"]) {
        this.particles.emit(racer, { color, count, speed: 380, size: 3.2, seconds: 0.35 });
      }
    } else if (kind === "land" || kind === "respawn" || kind === "catch_up" || kind === "pit") {
      this.particles.emit(racer, this.dust(10, 150));
    } else if (kind === "pickup" || kind === "spin" || kind === "block") {
      const color = { pickup: "#ffd23f", spin: "#e5484d", block: "#8fe3ff" }[kind];
      this.particles.emit(racer, { color, count: 12, speed: 260, size: 5, seconds: 0.45 });
    } else if (kind === "finish" || kind === "round" || kind === "out") {
      for (const color of CONFETTI) {
        this.particles.emit(racer, { color, count: 7, speed: 480, size: 6, seconds: 0.9 });
      }
    }
  }

  private dust(count: number, speed: number) {
    return {
      color: this.scenery.theme.dustColor,
      count,
      speed,
      size: 10,
      seconds: 0.5,
      grows: true,
    };
  }
}

function speedOf({ vx, vy }: Racer): number {
  return Math.hypot(vx, vy);
}

function onTheTable(racer: Racer): boolean {
  return !(racer.airborne || racer.falling || racer.held || racer.out);
}

function rearWheels({ x, y, heading }: Racer): [Point, Point] {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const wheel = (side: number) => ({
    x: x - 12 * cos - side * 10.5 * sin,
    y: y - 12 * sin + side * 10.5 * cos,
  });
  return [wheel(-1), wheel(1)];
}
