import { type Box, clamp, type Point } from "../maths";

/** What the map shows: the point at its middle, and pixels to a unit. */
export interface Lens extends Point {
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

export function fitting({ left, top, right, bottom }: Box, { width, height }: Size): Lens {
  const scale = Math.min(width / (right - left), height / (bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

export function seen({ x, y, scale }: Lens, { width, height }: Size): Box {
  const [w, h] = [width / scale / 2, height / scale / 2];
  return { left: x - w, top: y - h, right: x + w, bottom: y + h };
}

/** Larger or smaller, with `about` staying where it is on the screen. */
export function zoomed(lens: Lens, by: number, about: Point = lens): Lens {
  const scale = clamp(lens.scale * by, 0.004, 3);
  const kept = lens.scale / scale;
  return { x: about.x + (lens.x - about.x) * kept, y: about.y + (lens.y - about.y) * kept, scale };
}
