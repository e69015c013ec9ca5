import { easing, mix } from "../maths";
import type { RacerInfo } from "../net/protocol";
import type { Racer } from "../net/wire";
import { type Body, bodyOf, paintBody, paintWheels } from "./bodies";
import { at, black, fill, oval, type Pen, SHADOW, sheet } from "./paint";

const SPRITE = { w: 52, h: 32 };
const RIDE_HEIGHT = 6;
const HELD_HEIGHT = 30;

function liftOf(racer: Racer): number {
  return racer.held ? HELD_HEIGHT : racer.height;
}

/** One car on the screen: its body is painted once, its wheels and lamps every frame. */
export class CarSprite {
  readonly body: Body;
  private readonly sprite: HTMLCanvasElement;
  private readonly outline: Path2D;
  private lock = 0;
  private rolled = 0;

  constructor(info: Pick<RacerInfo, "art" | "color">, scale: number) {
    const detail = scale * 1.5;
    const pen = sheet(SPRITE.w * detail, SPRITE.h * detail);
    pen.scale(pen.canvas.width / SPRITE.w, pen.canvas.height / SPRITE.h);
    pen.translate(SPRITE.w / 2, SPRITE.h / 2);
    this.body = bodyOf(info.art);
    paintBody(pen, this.body, info.color);
    this.sprite = pen.canvas;
    this.outline = new Path2D(this.body.outline);
  }

  animate(racer: Racer, seconds: number): void {
    this.lock = mix(this.lock, racer.drive.steer, easing(seconds, 0.04));
    this.rolled +=
      (racer.vx * Math.cos(racer.heading) + racer.vy * Math.sin(racer.heading)) * seconds;
  }

  drawShadow(pen: Pen, racer: Racer): void {
    if (racer.falling) return;
    const height = RIDE_HEIGHT + liftOf(racer);
    at(pen, racer.x + height * SHADOW.x, racer.y + height * SHADOW.y, racer.heading, () => {
      pen.scale(1.04, 1.15);
      fill(pen, this.outline, black(0.32));
    });
  }

  draw(pen: Pen, racer: Racer): void {
    const size = (1 + liftOf(racer) / 170) * (1 - racer.falling) ** 1.5;
    at(pen, racer.x, racer.y, racer.heading + racer.falling * 4, () => {
      pen.scale(size, size);
      if (racer.finished) pen.globalAlpha = 0.6; // it can no longer be hit
      paintWheels(pen, this.body, this.lock, this.rolled);
      pen.drawImage(this.sprite, -SPRITE.w / 2, -SPRITE.h / 2, SPRITE.w, SPRITE.h);
      if (racer.drive.brake > 0 || racer.drive.handbrake) this.drawBrakeLights(pen);
    });
  }

  private drawBrakeLights(pen: Pen): void {
    const { x, y } = this.body.tail;
    for (const side of [-1, 1]) {
      fill(pen, oval(x - 2, side * y, 6, 5), "rgba(255,50,40,0.35)");
      fill(pen, oval(x, side * y, 1.8, 2.6), "#ff6a55");
    }
  }
}
