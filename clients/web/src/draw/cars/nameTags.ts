// Name tags. They keep their size on every screen, and tell cars apart without colour.

import type { RacerInfo } from "../../net/protocol";
import { black, drawText, ellipse, FONT, fill, rect, stroke } from "../canvasHelpers";
import { createContext } from "../canvasMemory";

const MAX_TEXT_PX = 96;

export function nameTag(
  info: RacerInfo,
  { name, keys }: { name: string; keys: string },
  mine: boolean,
  pixelRatio: number,
): HTMLCanvasElement {
  const size = mine ? 13 : 11.5;
  const font = `600 ${size}px ${FONT}`;
  const measurer = createContext(1, 1);
  measurer.font = font;
  const shortName = shorten(name, (each) => measurer.measureText(each).width <= MAX_TEXT_PX);
  const text = keys ? `${shortName} · ${keys}` : shortName;
  const [w, h] = [measurer.measureText(text).width + 24, size + 6];
  const ctx = createContext((w + 4) * pixelRatio, (h + 4) * pixelRatio);
  ctx.scale(pixelRatio, pixelRatio);
  ctx.translate(w / 2 + 2, h / 2 + 2);
  const bubble = rect(0, 0, w, h, h / 2);
  if (mine) stroke(ctx, bubble, "#1d2140", 3);
  fill(ctx, bubble, mine ? "#ffd23f" : black(0.62));
  fill(ctx, ellipse(-w / 2 + 9, 0, 4), info.color);
  drawText(ctx, text, 5, 0.5, size, mine ? "#1d2140" : "#fff");
  return ctx.canvas;
}

function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text];
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}
