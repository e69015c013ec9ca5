// Surfaces that repeat, each painted once.

import { TAU } from "../maths";
import { type Dice, dice, type Pen, shade, sheet } from "./paint";

const DETAIL = 1.5;

export type Texture = (pen: Pen) => CanvasPattern;

/** A pattern `w` by `h` units. Whatever `paint` draws must meet itself at the edges. */
export function texture(
  w: number,
  h: number,
  paint: (pen: Pen, roll: Dice) => void,
  detail = DETAIL,
): Texture {
  let pattern: CanvasPattern | undefined;
  return (target) => {
    if (!pattern) {
      const pen = sheet(w * detail, h * detail);
      pen.scale(detail, detail);
      paint(pen, dice(w + h));
      pattern = target.createPattern(pen.canvas, "repeat") as CanvasPattern;
      pattern.setTransform(new DOMMatrix().scale(1 / detail));
    }
    return pattern;
  };
}

export function wash(pen: Pen, ink: string, x = 0, y = 0, w = 4096, h = 4096): void {
  pen.fillStyle = ink;
  pen.fillRect(x, y, w, h);
}

/** Flecks scattered over a square. */
export function speckle(
  pen: Pen,
  roll: Dice,
  side: number,
  count: number,
  size: number,
  inks: string[],
): void {
  for (let n = 0; n < count; n++) {
    const fleck = size * (0.5 + roll());
    wash(pen, inks[n % inks.length] as string, roll() * side, roll() * side, fleck, fleck);
  }
}

export function wood(color: string, plank: number, joints: number): Texture {
  const [length, planks] = [1200, 4];
  return texture(length, plank * planks, (pen, roll) => {
    for (let top = 0; top < plank * planks; top += plank) {
      wash(pen, shade(color, (roll() - 0.5) * 0.11), 0, top, length, plank);
      for (let n = 0; n < plank / 3.5; n++) {
        const [y, phase, sway] = [top + 10 + roll() * (plank - 20), roll() * TAU, 2 + roll() * 7];
        pen.beginPath();
        for (let x = 0; x <= length; x += 20) {
          const turn = (x / length) * TAU;
          pen.lineTo(x, y + sway * Math.sin(turn + phase) + 2 * Math.sin(3 * turn + top));
        }
        pen.strokeStyle = `${shade(color, n % 3 ? -0.45 : 0.4)}${n % 2 ? "14" : "26"}`;
        pen.lineWidth = 0.8 + roll() * 3.5;
        pen.stroke();
      }
      pen.globalAlpha = joints;
      wash(pen, shade(color, -0.6), 0, top, length, 3);
      wash(pen, shade(color, 0.3), 0, top + 3, length, 2);
      pen.globalAlpha = 1;
    }
  });
}
