// Name tags. They keep their size on every screen, and tell cars apart without colour.

import type { RacerInfo } from "../net/protocol";
import { black, FONT, fill, oval, polygon, sheet, slab, stroke, write } from "./paint";

const LONGEST_PX = 96;

export function nameTag(
  info: RacerInfo,
  label: string,
  mine: boolean,
  density: number,
): HTMLCanvasElement {
  const size = mine ? 13 : 11.5;
  const font = `600 ${size}px ${FONT}`;
  const ruler = sheet(1, 1);
  ruler.font = font;
  const text = shorten(label, (each) => ruler.measureText(each).width <= LONGEST_PX);
  const [w, h] = [ruler.measureText(text).width + 24, size + 6];
  const pen = sheet((w + 4) * density, (h + 11) * density);
  pen.scale(density, density);
  pen.translate(w / 2 + 2, h / 2 + 2);
  const plate = slab(0, 0, w, h, h / 2);
  if (mine) {
    plate.addPath(polygon(-6, h / 2 - 1, 6, h / 2 - 1, 0, h / 2 + 7));
    stroke(pen, plate, "#1d2140", 3);
  }
  fill(pen, plate, mine ? "#ffd23f" : black(0.62));
  fill(pen, oval(-w / 2 + 9, 0, 4), info.color);
  write(pen, text, 5, 0.5, size, mine ? "#1d2140" : "#fff");
  return pen.canvas;
}

function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text];
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}
