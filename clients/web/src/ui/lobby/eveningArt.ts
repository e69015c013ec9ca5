// A picture for each evening, made of the game's own tabletops and cars.

import { t } from "@lingui/core/macro";
import {
  black,
  type Context2D,
  drawAt,
  drawText,
  ellipse,
  fill,
  polygon,
  polyline,
  rect,
  stroke,
  white,
} from "../../draw/canvasHelpers";
import { carModelOf, paintCar, paintWheels } from "../../draw/cars/carModels";
import { themeOf } from "../../draw/table/themes";
import { LIVERIES, TEAMS } from "../../net/protocol";
import type { Evening } from "./evenings";

export const PICTURE_SIZE = { w: 180, h: 108 };

const [INK, GOLD, CREAM] = ["#1d2140", "#ffd23f", "#fff6e3"];
const [RED, BLUE, , GREEN, PURPLE, ORANGE] = LIVERIES;
const TEXTURE_SCALE = 0.3;

function tabletop(ctx: Context2D, theme: string): void {
  ctx.save();
  ctx.scale(TEXTURE_SCALE, TEXTURE_SCALE);
  ctx.fillStyle = themeOf(theme).surface(ctx);
  ctx.fillRect(0, 0, PICTURE_SIZE.w / TEXTURE_SCALE, PICTURE_SIZE.h / TEXTURE_SCALE);
  ctx.restore();
}

function car(ctx: Context2D, art: string, color: string, x: number, y: number, angle = 0): void {
  drawAt(ctx, x, y, angle, () => {
    fill(ctx, rect(2, 3, 44, 26, 10), black(0.25));
    paintWheels(ctx, carModelOf(art), 0, 0);
    paintCar(ctx, carModelOf(art), color);
  });
}

function trophy(ctx: Context2D, x: number, y: number): void {
  const cup = new Path2D("M-21-32h42q0 34-16 40v13h12v10h-34v-10h12v-13q-16-6-16-40z");
  const handles = new Path2D("M-20-24h-11q0 19 16 22M20-24h11q0 19-16 22");
  drawAt(ctx, x, y, 0, () => {
    stroke(ctx, handles, INK, 9);
    stroke(ctx, handles, GOLD, 4);
    stroke(ctx, cup, INK, 5);
    fill(ctx, cup, GOLD);
    stroke(ctx, new Path2D("M-13-25q0 14 6 22"), white(0.8), 3);
  });
}

function finishLine(ctx: Context2D, x: number): void {
  const side = 12;
  for (let row = 0; row * side < PICTURE_SIZE.h; row++)
    for (let column = 0; column < 3; column++) {
      const square = rect(x + column * side, (row + 0.5) * side, side, side);
      fill(ctx, square, (row + column) % 2 ? INK : CREAM);
    }
}

function stopwatch(ctx: Context2D, x: number, y: number): void {
  drawAt(ctx, x, y, 0.2, () => {
    fill(ctx, rect(0, -38, 16, 12, 3), INK);
    fill(ctx, ellipse(0, 0, 31), CREAM);
    fill(ctx, new Path2D("M0 0v-25a25 25 0 0 1 21.7 37.5z"), RED.color);
    stroke(ctx, ellipse(0, 0, 31), INK, 5);
    stroke(ctx, polyline(0, 0, 20, 11.5), INK, 4);
  });
}

const PAINTERS: Record<Evening["name"], (ctx: Context2D) => void> = {
  quick(ctx) {
    tabletop(ctx, "desk");
    finishLine(ctx, 134);
    car(ctx, "coupe", RED.color, 108, 36, 0.08);
    car(ctx, "formula", BLUE.color, 74, 76, -0.1);
    car(ctx, "buggy", GREEN.color, 32, 38, 0.15);
  },
  party(ctx) {
    tabletop(ctx, "breakfast");
    car(ctx, "truck", BLUE.color, 32, 28, -0.5);
    car(ctx, "bubble", GREEN.color, 150, 28, 0.7);
    car(ctx, "muscle", PURPLE.color, 146, 82, 2.6);
    car(ctx, "buggy", ORANGE.color, 32, 80, -2.4);
    trophy(ctx, 90, 55);
  },
  teams(ctx) {
    tabletop(ctx, "pool");
    const [left, right] = TEAMS;
    for (const [art, y] of [
      ["coupe", 20],
      ["truck", 54],
      ["formula", 88],
    ] as const) {
      car(ctx, art, left.color, 28, y);
      car(ctx, art, right.color, 152, y, Math.PI);
    }
    trophy(ctx, 90, 55);
  },
  duels(ctx) {
    tabletop(ctx, "sandpit");
    const spikes = Array.from({ length: 20 }, (_, n) => {
      const [angle, reach] = [(n * Math.PI) / 10, n % 2 ? 22 : 40];
      return [90 + reach * Math.cos(angle), 54 + reach * Math.sin(angle)];
    });
    car(ctx, "muscle", RED.color, 36, 72, -0.35);
    car(ctx, "truck", BLUE.color, 144, 36, Math.PI - 0.35);
    stroke(ctx, polygon(...spikes.flat()), INK, 4);
    fill(ctx, polygon(...spikes.flat()), GOLD);
    drawText(
      ctx,
      t({ message: "VS", comment: "Versus, in a small star between two cars; 3 letters at most" }),
      90,
      55,
      26,
      INK,
    );
  },
  trial(ctx) {
    tabletop(ctx, "bathroom");
    ctx.globalAlpha = 0.4;
    car(ctx, "formula", BLUE.color, 36, 32);
    ctx.globalAlpha = 1;
    car(ctx, "formula", RED.color, 62, 74);
    stopwatch(ctx, 134, 59);
  },
};

export function paintEvening(ctx: Context2D, name: Evening["name"]): void {
  PAINTERS[name](ctx);
}
