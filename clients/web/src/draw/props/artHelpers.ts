// What a prop's art is given to paint with, and the shading and repetition that all props share.

import { type Point, TAU } from "../../maths";
import {
  black,
  type Context2D,
  clipTo,
  drawAt,
  ellipse,
  type FillStyle,
  fill,
  type Random,
  shade,
  stroke,
  white,
  withColorStops,
} from "../canvasHelpers";

/** What a prop is painted with. The origin is the part's middle, and x runs along its width. */
export interface PropCanvas {
  ctx: Context2D;
  w: number;
  h: number;
  /** Half the shorter side. */
  r: number;
  /** The very shape that the race collides with. */
  outline: Path2D;
  color: string;
  label: string;
  /** Toward the light, however the part is turned. */
  light: Point;
  random: Random;
}

/** How to paint one named prop. */
export interface PropArt {
  /** How far it stands above the table, which sets its shadow. */
  height?: number;
  cornerRadius?: number;
  /** The colour that a tyre throws up from it. */
  sprayColor?: string;
  /** For a body: how many radii its art reaches from its middle, if that is past its outline. */
  reach?: number;
  /** For a body: whether it turns as it travels, all the time, or bobs where it stands. */
  motion?: "roll" | "spin" | "bob";
  paint(prop: PropCanvas): void;
  /** For a body: what joins it to where it started, which is `length` behind it along x. */
  paintTether?(ctx: Context2D, length: number, r: number, color: string): void;
}

export const STEEL = ["#7d8796", "#f4f8fc", "#b4bdca", "#dfe5ee", "#6c7584"];

/** Shades the inside of an edge: bright toward the light and dark away, or the reverse if sunk. */
export function bevel({ ctx, light }: PropCanvas, path: Path2D, depth: number, strength = 1): void {
  clipTo(ctx, path, () => {
    for (const [side, style] of [
      [-1, white(0.26 * strength)],
      [1, black(0.14 * strength)],
    ] as const) {
      for (const fraction of [1, 0.5]) {
        const outside = new Path2D();
        const shift = side * depth * fraction;
        outside.rect(-9999, -9999, 19998, 19998);
        outside.addPath(path, new DOMMatrix().translate(light.x * shift, light.y * shift));
        ctx.fillStyle = style;
        ctx.fill(outside, "evenodd");
      }
    }
  });
}

export function raised(prop: PropCanvas, path: Path2D, style: FillStyle, depth = 6): void {
  fill(prop.ctx, path, style);
  bevel(prop, path, depth);
}

export function sunken(prop: PropCanvas, path: Path2D, style: FillStyle, depth = 6): void {
  fill(prop.ctx, path, style);
  bevel(prop, path, -depth);
}

/** Raised, with a small shadow on whatever it lies upon. */
export function raisedWithShadow(
  prop: PropCanvas,
  path: Path2D,
  style: FillStyle,
  height = 6,
): void {
  const { ctx, light } = prop;
  drawAt(ctx, -light.x * height, -light.y * height, 0, () => fill(ctx, path, black(0.24)));
  raised(prop, path, style, Math.min(height * 0.7, 9));
}

/** Makes the disc or ellipse at x, y look round. */
export function shadeDome(
  { ctx, light }: PropCanvas,
  x: number,
  y: number,
  rx: number,
  ry = rx,
  gloss = 0.7,
): void {
  drawAt(ctx, x, y, 0, () => {
    ctx.scale(rx, ry);
    const shading = ctx.createRadialGradient(
      light.x * 0.4,
      light.y * 0.4,
      0,
      light.x * 0.15,
      light.y * 0.15,
      1.15,
    );
    fill(
      ctx,
      ellipse(0, 0, 1),
      withColorStops(shading, [white(0.34), white(0.08), black(0), black(0.16), black(0.5)]),
    );
    fill(
      ctx,
      ellipse(light.x * 0.52, light.y * 0.52, 0.1, 0.18, Math.atan2(light.y, light.x)),
      white(gloss),
    );
  });
}

/** A gradient that shades a cylinder lying along x. */
export function cylinderGradient(
  { ctx, light }: PropCanvas,
  h: number,
  colors: string | string[],
): CanvasGradient {
  const tones = Array.isArray(colors)
    ? colors
    : [-0.1, 0.4, 0.05, -0.12, -0.45].map((by) => shade(colors, by));
  const lit = (Math.sign(light.y) || -1) * (h / 2);
  return withColorStops(ctx.createLinearGradient(0, lit, 0, -lit), tones);
}

/** A curved glint, `r` from the middle on the side of the light. */
export function glint({ ctx, light }: PropCanvas, r: number, width: number, alpha = 0.7): void {
  const [path, toward] = [new Path2D(), Math.atan2(light.y, light.x)];
  path.arc(0, 0, r, toward - 0.45, toward + 0.45);
  stroke(ctx, path, white(alpha), width);
}

/** A closed curve near an ellipse, as a liquid would lie. */
export function blob(rx: number, ry: number, random: Random, wobble = 0.06): Path2D {
  const [a, b, c] = [random() * TAU, random() * TAU, random() * TAU];
  const path = new Path2D();
  for (let turn = 0; turn < TAU; turn += TAU / 90) {
    const swell =
      1 +
      wobble *
        (0.6 * Math.sin(3 * turn + a) +
          0.5 * Math.sin(5 * turn + b) +
          0.3 * Math.sin(8 * turn + c));
    path.lineTo(Math.cos(turn) * rx * swell, Math.sin(turn) * ry * swell);
  }
  path.closePath();
  return path;
}

/** Calls `paint` at points scattered inside an ellipse. */
export function scatter(
  { ctx, random }: PropCanvas,
  count: number,
  rx: number,
  ry: number,
  paint: (n: number) => void,
): void {
  for (let n = 0; n < count; n++) {
    const [turn, out] = [random() * TAU, Math.sqrt(random())];
    drawAt(ctx, Math.cos(turn) * rx * out, Math.sin(turn) * ry * out, 0, () => paint(n));
  }
}

/** Calls `paint` turned to each of `count` directions. */
export function repeatAround({ ctx }: PropCanvas, count: number, paint: (n: number) => void): void {
  for (let n = 0; n < count; n++) drawAt(ctx, 0, 0, (n * TAU) / count, () => paint(n));
}

/** Calls `paint` at each x from `from` to `to`, `gap` apart. */
export function repeatAlong(
  from: number,
  to: number,
  gap: number,
  paint: (x: number, n: number) => void,
): void {
  for (let n = 0; from + n * gap <= to; n++) paint(from + n * gap, n);
}
