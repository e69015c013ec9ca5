// Shapes, colours and drawing calls that all the art uses. Light always falls from the top left.

import { clamp, lerp, TAU } from "../maths";

export type Context2D = CanvasRenderingContext2D;
export type FillStyle = string | CanvasGradient | CanvasPattern;
export type Random = () => number;

/** How far a shadow falls for each unit of height. */
export const SHADOW = { x: 0.5, y: 0.7 };

/** Numbers from 0 to 1 that repeat for the same seed, so that art matches across tiles. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(Math.round(seed), 0x85ebca6b);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function pickRandom<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)] as T;
}

/** A hex colour moved toward warm white (amount above 0) or cool black (below). */
export function shade(hex: string, amount: number): string {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  const toward = amount > 0 ? [255, 253, 245] : [16, 12, 34];
  const channels = toward.map((end, n) => {
    const start = Number.parseInt(digits.slice(1 + 2 * n, 3 + 2 * n), 16);
    return Math.round(lerp(start, end, clamp(Math.abs(amount), 0, 1)));
  });
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function white(alpha: number): string {
  return `rgba(255,255,255,${alpha})`;
}

export function black(alpha: number): string {
  return `rgba(24,14,36,${alpha})`;
}

/** Spreads the colours evenly along a gradient. */
export function withColorStops(gradient: CanvasGradient, colors: string[]): CanvasGradient {
  for (const [n, color] of colors.entries()) gradient.addColorStop(n / (colors.length - 1), color);
  return gradient;
}

export function ellipse(x: number, y: number, rx: number, ry = rx, angle = 0): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, Math.abs(rx), Math.abs(ry), angle, 0, TAU);
  return path;
}

/** A rectangle about its centre. */
export function rect(x: number, y: number, w: number, h: number, cornerRadius = 0): Path2D {
  const path = new Path2D();
  const [halfW, halfH] = [Math.abs(w) / 2, Math.abs(h) / 2];
  const radius = clamp(cornerRadius, 0, Math.min(halfW, halfH));
  const [dx, dy] = [halfW - radius, halfH - radius];
  path.arc(x + dx, y - dy, radius, -TAU / 4, 0);
  path.arc(x + dx, y + dy, radius, 0, TAU / 4);
  path.arc(x - dx, y + dy, radius, TAU / 4, TAU / 2);
  path.arc(x - dx, y - dy, radius, TAU / 2, TAU * 0.75);
  path.closePath();
  return path;
}

/** Through the points x, y, x, y and so on. */
export function polyline(...coordinates: number[]): Path2D {
  const path = new Path2D();
  for (let n = 0; n < coordinates.length; n += 2)
    path.lineTo(coordinates[n] as number, coordinates[n + 1] as number);
  return path;
}

export function polygon(...coordinates: number[]): Path2D {
  const path = polyline(...coordinates);
  path.closePath();
  return path;
}

export function fill(ctx: Context2D, path: Path2D, style: FillStyle): void {
  ctx.fillStyle = style;
  ctx.fill(path);
}

export function stroke(
  ctx: Context2D,
  path: Path2D,
  style: FillStyle,
  width: number,
  cap: CanvasLineCap = "round",
): void {
  ctx.strokeStyle = style;
  ctx.lineWidth = width;
  ctx.lineJoin = "round";
  ctx.lineCap = cap;
  ctx.stroke(path);
}

/** Paints with the origin at x, y and the x axis turned to `angle`. */
export function drawAt(
  ctx: Context2D,
  x: number,
  y: number,
  angle: number,
  paint: () => void,
): void {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(angle);
  paint();
  ctx.restore();
}

export function clipTo(ctx: Context2D, path: Path2D, paint: () => void): void {
  ctx.save();
  ctx.clip(path);
  paint();
  ctx.restore();
}

let pageFont: { lang: string; family: string } | undefined;

/** The page's own typefaces. Computing a style is slow, so they are read once for a language. */
export function canvasFont(size: number): string {
  const page = document.documentElement;
  if (pageFont?.lang !== page.lang)
    pageFont = { lang: page.lang, family: getComputedStyle(page).fontFamily };
  return `600 ${size}px ${pageFont.family}`;
}

const ARABIC_FIRST = /^\P{L}*\p{Script=Arabic}/u;

/** Centred, and squeezed if it is wider than `maxWidth`, as a translation may be. */
export function drawText(
  ctx: Context2D,
  text: string,
  x: number,
  y: number,
  size: number,
  style: FillStyle,
  maxWidth?: number,
): void {
  ctx.font = canvasFont(size);
  // A canvas takes the page's direction, which would turn "120.00" or a Latin name's marks round.
  ctx.direction = ARABIC_FIRST.test(text) ? "rtl" : "ltr";
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.fillStyle = style;
  ctx.fillText(text, x, y, maxWidth);
}
