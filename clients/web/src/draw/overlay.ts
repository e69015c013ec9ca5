// Marks drawn over the table: the shared view's boundary, and signs round a car.

import { mix, type Point } from "../maths";
import type { Drive, Racer, View } from "../net/wire";
import { at, fill, line, oval, type Pen, polygon, slab, stroke } from "./paint";

const FAR = 5000;

/** Shades whatever a screen of this shape shows beyond the boundary. */
export function drawBoundary(pen: Pen, { x, y, half_w, half_h }: View, danger: boolean): void {
  pen.fillStyle = danger ? "rgba(120,10,25,0.8)" : "rgba(20,23,47,0.8)";
  pen.fillRect(x - FAR, y - FAR, FAR - half_w, 2 * FAR);
  pen.fillRect(x + half_w, y - FAR, FAR - half_w, 2 * FAR);
  pen.fillRect(x - half_w, y - FAR, 2 * half_w, FAR - half_h);
  pen.fillRect(x - half_w, y + half_h, 2 * half_w, FAR - half_h);
  if (danger) stroke(pen, slab(x, y, 2 * half_w - 10, 2 * half_h - 10), "#ff4d55", 10);
}

/** The best line as dashes: green to go, yellow to lift and red to brake, and fatter as it slows. */
export function drawGuide(
  pen: Pen,
  guide: [number, number, number][],
  onScreen: (point: Point) => Point,
  scale: number,
): void {
  const { width, height } = pen.canvas;
  for (const [n, [x, y, force]] of guide.entries()) {
    const [from, next] = [onScreen({ x, y }), guide[n + 1]];
    if (!next || from.x < 0 || from.y < 0 || from.x > width || from.y > height) continue;
    const to = onScreen({ x: mix(x, next[0], 0.45), y: mix(y, next[1], 0.45) });
    const [ink, size] =
      force < -0.4 ? ["#ff4d55", 14] : force < -0.03 ? ["#ffd23f", 10] : ["#2fd070", 7];
    stroke(pen, line(from.x, from.y, to.x, to.y), "#1d214066", (size + 3) * scale);
    stroke(pen, line(from.x, from.y, to.x, to.y), ink, size * scale);
  }
}

export function drawRing(pen: Pen, { x, y }: Point, color: string): void {
  stroke(pen, oval(x, y, 33), "rgba(29,33,64,0.45)", 6);
  stroke(pen, oval(x, y, 33), color, 3);
}

/** The coach's arrow: which way to steer, green to go and red to brake. */
export function drawAdvice(pen: Pen, racer: Racer, advice: Drive): void {
  at(pen, racer.x, racer.y, racer.heading + advice.steer * 0.8, () => {
    const arrow = polygon(52, -13, 74, 0, 52, 13, 58, 0);
    stroke(pen, arrow, "#1d2140", 4);
    fill(pen, arrow, advice.brake ? "#ff5d62" : "#4ade80");
  });
}

export function drawToot(pen: Pen, racer: Racer): void {
  for (const angle of [-0.5, 0, 0.5]) {
    at(pen, racer.x, racer.y, racer.heading + angle, () => {
      stroke(pen, line(32, 0, 48, 0), "#1d2140", 7);
      stroke(pen, line(32, 0, 48, 0), "#ffd23f", 3.5);
    });
  }
}
