// The art of the six cars. Each points along +x, and is about 42 units long.

import { ownValue } from "../../ownValue";
import {
  black,
  type Context2D,
  clipTo,
  ellipse,
  fill,
  polyline,
  rect,
  shade,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";
import { liveryOf, paintPattern } from "./liveries";

export interface CarModel {
  outline: string;
  /** Where the axles are, how far the wheels stand from the middle, and their size. */
  wheels: { front: number; rear: number; track: number; length: number; width: number };
  tail: { x: number; y: number };
  paintDetails(ctx: Context2D, color: string): void;
}

const GLASS = "#1c2b47";
const CHROME = "#dfe5ee";
const IRON = "#2a2c3a";
const CREAM = "#fff6e3";

/** Windows all round, with a roof on top. */
function cabin(ctx: Context2D, color: string, x: number, length: number, width: number): void {
  const glass = rect(x, 0, length, width, 5);
  fill(ctx, glass, GLASS);
  clipTo(ctx, glass, () =>
    stroke(ctx, polyline(x + length / 2 - 1, -6, x + length / 2 - 4, 1), "#7fb4e6", 1.8),
  );
  fill(ctx, rect(x - 1, 0, length * 0.52, width - 2.6, 2.5), shade(color, 0.2));
}

function lamps(ctx: Context2D, x: number, y: number): void {
  for (const side of [-1, 1]) fill(ctx, ellipse(x, side * y, 1.6, 2.3), "#fffbd1");
}

function helmet(ctx: Context2D, x: number): void {
  fill(ctx, ellipse(x, 0, 3.5), CREAM);
  fill(ctx, rect(x + 2.2, 0, 2, 4.6, 1), GLASS);
}

const CAR_MODELS: Record<string, CarModel> = {
  coupe: {
    outline: "M-21-6Q-21-10-15-10.5H10Q20-10 21.5-3V3Q20 10 10 10.5H-15Q-21 10-21 6Z",
    wheels: { front: 12, rear: -12, track: 10.3, length: 9, width: 4.5 },
    tail: { x: -20.3, y: 6 },
    paintDetails(ctx, color) {
      cabin(ctx, color, -1, 18, 15);
      lamps(ctx, 18.5, 5.8);
    },
  },
  truck: {
    outline: "M-22-11.5H7L9-10H19Q22-10 22-7V7Q22 10 19 10H9L7 11.5H-22Z",
    wheels: { front: 13.5, rear: -13, track: 12.2, length: 12, width: 6.5 },
    tail: { x: -21.3, y: 8.5 },
    paintDetails(ctx, color) {
      fill(ctx, rect(-12.5, 0, 16, 18.5, 1), black(0.18));
      stroke(ctx, rect(-12.5, 0, 16, 18.5, 1), shade(color, -0.55), 1.4);
      cabin(ctx, color, 5, 16, 19);
      fill(ctx, rect(22.3, 0, 2.6, 21, 1.2), CHROME);
      lamps(ctx, 19.3, 7);
    },
  },
  formula: {
    outline:
      "M-22-10H-17V-4L-9-8H1L5-3.5L18-2.2V-10.5L22.5-9V9L18 10.5V2.2L5 3.5L1 8H-9L-17 4V10H-22Z",
    wheels: { front: 11.5, rear: -11.5, track: 10.8, length: 9.5, width: 6 },
    tail: { x: -21.3, y: 3 },
    paintDetails(ctx) {
      fill(ctx, rect(-1.5, 0, 12, 7.5, 3.7), IRON);
      helmet(ctx, -2.5);
    },
  },
  bubble: {
    outline: "M-20 0C-20-10-10-12 0-12C12-12 20-9 20 0C20 9 12 12 0 12C-10 12-20 10-20 0Z",
    wheels: { front: 11, rear: -11, track: 10.5, length: 7.5, width: 4.5 },
    tail: { x: -17.8, y: 4.8 },
    paintDetails(ctx) {
      fill(ctx, ellipse(-1, 0, 12, 9.2), GLASS);
      stroke(ctx, polyline(8.5, -3.5, 6.5, -6), "#7fb4e6", 1.8);
      fill(ctx, ellipse(-2.5, 0, 7.5, 7.6), CREAM);
      for (const side of [-1, 1]) fill(ctx, ellipse(15.5, side * 5.5, 2.6), "#fffbd1");
    },
  },
  muscle: {
    outline:
      "M-23.5-12.5L-9-11L-5-9.8H8L11-10.5H20L22.5-6V6L20 10.5H11L8 9.8H-5L-9 11L-23.5 12.5L-21 6V-6Z",
    wheels: { front: 14, rear: -12.5, track: 10.8, length: 9.5, width: 5.5 },
    tail: { x: -21, y: 8 },
    paintDetails(ctx, color) {
      cabin(ctx, color, -3, 17, 16);
      fill(ctx, rect(11.5, 0, 8, 7, 1.5), CHROME);
      for (const y of [-2, 0, 2]) fill(ctx, ellipse(13.5, y, 0.9), "#e5484d");
      lamps(ctx, 20.3, 7);
    },
  },
  buggy: {
    outline: "M-18-6L-10-8.5H4L17-5Q21-4 21 0Q21 4 17 5L4 8.5H-10L-18 6Z",
    wheels: { front: 14, rear: -13, track: 12, length: 11, width: 7 },
    tail: { x: -17.5, y: 5 },
    paintDetails(ctx) {
      fill(ctx, rect(-3, 0, 15, 12, 3), IRON);
      helmet(ctx, -3);
      stroke(ctx, rect(-3, 0, 15, 13, 2.5), CREAM, 1.5);
      stroke(ctx, ellipse(-17, 0, 3.2), IRON, 3.2);
      for (const y of [-4.5, -1.5, 1.5, 4.5]) fill(ctx, ellipse(7, y, 1.4), "#fffbd1");
    },
  },
};

export function carModelOf(art: string): CarModel {
  return ownValue(CAR_MODELS, art) ?? (CAR_MODELS.coupe as CarModel);
}

export function paintCar(ctx: Context2D, model: CarModel, color: string): void {
  const outline = new Path2D(model.outline);
  const { front, rear, track } = model.wheels;
  for (const x of [front, rear]) stroke(ctx, polyline(x, -track, x, track), IRON, 2);
  stroke(ctx, outline, shade(color, -0.68), 2.2);
  const tones = [-0.3, 0.08, 0.22, 0.08, -0.3].map((amount) => shade(color, amount));
  fill(ctx, outline, withColorStops(ctx.createLinearGradient(0, -12, 0, 12), tones));
  clipTo(ctx, outline, () => {
    paintPattern(ctx, liveryOf(color));
    stroke(ctx, outline, white(0.25), 1.6);
  });
  model.paintDetails(ctx, color);
  for (const side of [-1, 1])
    fill(ctx, rect(model.tail.x, side * model.tail.y, 1.8, 3.6), "#7d1520");
}

/** `steer` runs from -1 to 1. `rolledDistance` moves the tread, so that the wheels seem to turn. */
export function paintWheels(
  ctx: Context2D,
  model: CarModel,
  steer: number,
  rolledDistance: number,
): void {
  const { front, rear, track, length, width } = model.wheels;
  const tread = ((((rolledDistance / 5) % length) + length) % length) - length / 2;
  for (const [x, angle] of [
    [front, steer * 0.5],
    [rear, 0],
  ] as const) {
    for (const side of [-1, 1]) {
      ctx.save();
      ctx.translate(x, side * track);
      ctx.rotate(angle);
      ctx.fillStyle = black(0.95);
      ctx.fillRect(-length / 2, -width / 2, length, width);
      ctx.fillStyle = "#686c7e";
      ctx.fillRect(tread * 0.8 - 0.6, -width / 2 + 0.6, 1.2, width - 1.2);
      ctx.restore();
    }
  }
}
