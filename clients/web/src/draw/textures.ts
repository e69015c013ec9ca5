// Surfaces that repeat, each painted once.

import { TAU } from "../maths";
import { type Context2D, type Random, seededRandom, shade } from "./canvasHelpers";
import { createContext } from "./canvasMemory";

const RESOLUTION = 1.5;

/** A repeating pattern, painted the first time that it is asked for. */
export type Texture = (ctx: Context2D) => CanvasPattern;

/** A pattern `w` by `h` units. Whatever `paint` draws must meet itself at the edges. */
export function texture(
  w: number,
  h: number,
  paint: (ctx: Context2D, random: Random) => void,
  resolution = RESOLUTION,
): Texture {
  let pattern: CanvasPattern | undefined;
  return (target) => {
    if (!pattern) {
      const ctx = createContext(w * resolution, h * resolution);
      ctx.scale(resolution, resolution);
      paint(ctx, seededRandom(w + h));
      pattern = target.createPattern(ctx.canvas, "repeat") as CanvasPattern;
      pattern.setTransform(new DOMMatrix().scale(1 / resolution));
    }
    return pattern;
  };
}

export function fillArea(ctx: Context2D, style: string, x = 0, y = 0, w = 4096, h = 4096): void {
  ctx.fillStyle = style;
  ctx.fillRect(x, y, w, h);
}

/** Flecks scattered over a square. */
export function speckle(
  ctx: Context2D,
  random: Random,
  side: number,
  count: number,
  size: number,
  colors: string[],
): void {
  for (let n = 0; n < count; n++) {
    const fleck = size * (0.5 + random());
    fillArea(
      ctx,
      colors[n % colors.length] as string,
      random() * side,
      random() * side,
      fleck,
      fleck,
    );
  }
}

export function wood(color: string, plankWidth: number, jointOpacity: number): Texture {
  const [length, planks] = [1200, 4];
  return texture(length, plankWidth * planks, (ctx, random) => {
    for (let top = 0; top < plankWidth * planks; top += plankWidth) {
      fillArea(ctx, shade(color, (random() - 0.5) * 0.11), 0, top, length, plankWidth);
      for (let n = 0; n < plankWidth / 3.5; n++) {
        const [y, phase, sway] = [
          top + 10 + random() * (plankWidth - 20),
          random() * TAU,
          2 + random() * 7,
        ];
        ctx.beginPath();
        for (let x = 0; x <= length; x += 20) {
          const turn = (x / length) * TAU;
          ctx.lineTo(x, y + sway * Math.sin(turn + phase) + 2 * Math.sin(3 * turn + top));
        }
        ctx.strokeStyle = `${shade(color, n % 3 ? -0.45 : 0.4)}${n % 2 ? "14" : "26"}`;
        ctx.lineWidth = 0.8 + random() * 3.5;
        ctx.stroke();
      }
      ctx.globalAlpha = jointOpacity;
      fillArea(ctx, shade(color, -0.6), 0, top, length, 3);
      fillArea(ctx, shade(color, 0.3), 0, top + 3, length, 2);
      ctx.globalAlpha = 1;
    }
  });
}
