import { type Box, boxAround, easeFraction, lerp, overlaps, type Point } from "../../maths";
import type { BodyInfo } from "../../net/protocol";
import type { Body, Snapshot } from "../../net/wireFormat";
import {
  black,
  type Context2D,
  drawAt,
  drawText,
  ellipse,
  fill,
  polygon,
  rect,
  SHADOW,
  stroke,
} from "../canvasHelpers";
import { BodySprite } from "./bodySprite";

const GROW_SECONDS = 0.07;
const FALL_SECONDS = 0.22;
const SPIN_RADIANS_PER_SECOND = 5;
const WARNING_COLOR = "#ff3b45";

/** One body, as it was last drawn. */
interface Drawn extends Point {
  info: BodyInfo;
  sprite: BodySprite;
  size: number;
  /** The direction and the length of its warning. */
  lane: { angle: number; length: number };
}

/** Draws all of a race's bodies in the same way. Only their art differs. */
export class BodyLayer {
  private readonly drawn: Drawn[];
  private seconds = 0;

  constructor(bodies: BodyInfo[], scale: number) {
    const sprites = new Map<string, BodySprite>();
    this.drawn = bodies.map((info) => {
      const { kind, radius, color, label, x, y, warns_to } = info;
      const key = JSON.stringify([kind, radius, color, label]);
      const sprite = sprites.get(key) ?? new BodySprite(kind, radius, color, label, scale);
      sprites.set(key, sprite);
      const [dx, dy] = [warns_to[0] - x, warns_to[1] - y];
      const lane = { angle: Math.atan2(dy, dx), length: Math.hypot(dx, dy) };
      return { info, sprite, x, y, lane, size: info.phase === "hidden" ? 0 : 1 };
    });
  }

  /** `visible` is the part of the table that is on the screen. */
  draw(ctx: Context2D, snapshot: Snapshot, seconds: number, visible: Box): void {
    this.seconds += seconds;
    const changed = new Map(snapshot.bodies.map((body) => [body.index, body]));
    for (const [index, drawn] of this.drawn.entries()) {
      const body = changed.get(index) ?? (drawn.info as Pick<Body, "x" | "y" | "phase">);
      this.follow(drawn, body, seconds);
      const { info, lane, sprite } = drawn;
      const reach = info.radius * (sprite.art.reach ?? 2) + lane.length;
      if (!overlaps(boxAround([drawn], reach), visible)) continue;
      if (body.phase === "warning") this.drawWarning(ctx, drawn);
      if (drawn.size > 0.03) this.drawBody(ctx, drawn, body.phase === "warning");
    }
  }

  /** A body that is hidden shrinks away where it was last seen. */
  private follow(drawn: Drawn, body: Pick<Body, "x" | "y" | "phase">, seconds: number): void {
    const { phase } = body;
    const notYetThere = phase === "warning" && drawn.info.phase === "hidden";
    const wanted = phase === "hidden" || phase === "falling" || notYetThere ? 0 : 1;
    if (phase !== "hidden") [drawn.x, drawn.y] = [body.x, body.y];
    const easing = easeFraction(seconds, phase === "falling" ? FALL_SECONDS : GROW_SECONDS);
    drawn.size = seconds
      ? lerp(drawn.size, wanted, easing)
      : phase === "falling"
        ? drawn.size
        : wanted;
  }

  private drawBody(ctx: Context2D, drawn: Drawn, trembling: boolean): void {
    const { x, y, size, sprite, info } = drawn;
    const { height = 0, paintTether } = sprite.art;
    const drop = Math.min(height, info.radius) * 0.4;
    if (height)
      fill(ctx, ellipse(x + SHADOW.x * drop, y + SHADOW.y * drop, info.radius * size), black(0.26));
    drawAt(ctx, x, y, this.angleOf(drawn), () => {
      paintTether?.(
        ctx,
        Math.hypot(x - info.x, y - info.y),
        info.radius,
        info.color ?? WARNING_COLOR,
      );
      if (trembling) ctx.translate(3 * Math.sin(this.seconds * 40) - 5, 0);
      ctx.scale(size, size);
      sprite.draw(ctx);
    });
  }

  private angleOf({ x, y, info, lane, sprite }: Drawn): number {
    switch (sprite.art.motion) {
      case "roll":
        return info.angle + (x - info.x + 0.6 * (y - info.y)) / (2 * info.radius);
      case "spin":
        return this.seconds * SPIN_RADIANS_PER_SECOND * Math.min(60 / info.radius, 1) ** 3;
      case "bob":
        return 0.22 * Math.sin(this.seconds * 3 + info.x + info.y);
      default:
        return info.angle + lane.angle;
    }
  }

  /** A flashing lane where it is about to go or, for one that someone is aiming, their sight. */
  private drawWarning(ctx: Context2D, { x, y, info, lane }: Drawn): void {
    if (info.owner !== null) {
      stroke(ctx, ellipse(x, y, info.radius + 4), "#1d214099", 7);
      stroke(ctx, ellipse(x, y, info.radius + 4), info.color ?? WARNING_COLOR, 4);
      fill(ctx, ellipse(x, y, 4), "#7ccb3c");
      return;
    }
    const r = Math.max(info.radius, 45);
    drawAt(ctx, x, y, lane.angle, () => {
      const outline = rect(lane.length / 2, 0, lane.length + 2 * r, 2 * r, r);
      ctx.globalAlpha = 0.3 + 0.16 * Math.sin(this.seconds * 16);
      fill(ctx, outline, WARNING_COLOR);
      ctx.globalAlpha = 0.9;
      stroke(ctx, outline, WARNING_COLOR, 4);
      for (let along = r + ((this.seconds * 180) % 70); along < lane.length; along += 70)
        fill(ctx, polygon(along, -20, along + 20, 0, along, 20, along + 7, 0), "#fff6e3");
      if (!lane.length) drawText(ctx, "!", 0, 4, r, "#fff6e3");
    });
  }
}
