// The pictures of a car's number and its name tag. They stay upright, whichever way the car points.

import { TEAMS } from "../../net/protocol";
import {
  black,
  type Context2D,
  canvasFont,
  clipTo,
  drawAt,
  drawText,
  fill,
  rect,
  stroke,
} from "../canvasHelpers";
import { createContext } from "../canvasMemory";
import { type Livery, PATTERN_BOX, paintPattern } from "./liveries";

const INK = "#14172f";
const MAX_TEXT_EMS = 9.5;
const MARGIN_PX = 3;

/** A name, and perhaps the keys that drive the car. */
export interface TagText {
  name: string;
  keys: string;
}

function drawOutlined(ctx: Context2D, text: string, x: number, size: number, color: string): void {
  ctx.font = canvasFont(size);
  ctx.textAlign = "center";
  ctx.textBaseline = "alphabetic";
  ctx.lineJoin = "round";
  ctx.lineWidth = 0.28 * size;
  ctx.strokeStyle = INK;
  ctx.strokeText(text, x, 0.35 * size);
  ctx.fillStyle = color;
  ctx.fillText(text, x, 0.35 * size);
}

/** The number that lies on the car, with its team's sign at its shoulder. */
export function roofNumber(
  { number }: Livery,
  teamNumber: number | null | undefined,
  sizePx: number,
): HTMLCanvasElement {
  const team = TEAMS[teamNumber ?? -1];
  const ctx = createContext(2.6 * sizePx, 2.6 * sizePx);
  ctx.translate(ctx.canvas.width / 2, ctx.canvas.height / 2);
  drawOutlined(ctx, `${number}`, 0, sizePx, "#fff");
  ctx.translate(0, -0.85 * sizePx);
  if (team) drawOutlined(ctx, team.sign, 0, 0.6 * sizePx, team.color);
  return ctx.canvas;
}

/** As `CarBadge` shows it on the page. */
function drawBadge(ctx: Context2D, livery: Livery, x: number, height: number): void {
  const { w, h } = PATTERN_BOX;
  drawAt(ctx, x, 0, 0, () => {
    ctx.scale(height / h, height / h);
    const plate = rect(0, 0, w, h, 7);
    fill(ctx, plate, livery.color);
    clipTo(ctx, plate, () => paintPattern(ctx, livery));
    drawOutlined(ctx, `${livery.number}`, 0, 26, "#fff");
  });
}

/** A badge and a name. A `prominent` tag is larger, and light where the others are dark. */
export function nameTag(
  livery: Livery,
  { name, keys }: TagText,
  prominent: boolean,
  pixelRatio: number,
): HTMLCanvasElement {
  const size = prominent ? 14 : 11.5;
  const measurer = createContext(1, 1);
  measurer.font = canvasFont(size);
  const shortName = shorten(
    name,
    (each) => measurer.measureText(each).width <= MAX_TEXT_EMS * size,
  );
  const text = keys ? `${shortName} · ${keys}` : shortName;
  const h = size + (prominent ? 9 : 6);
  const badgeHeight = h - 3;
  const badgeWidth = (badgeHeight * PATTERN_BOX.w) / PATTERN_BOX.h;
  const w = measurer.measureText(text).width + badgeWidth + 12;
  const ctx = createContext((w + 2 * MARGIN_PX) * pixelRatio, (h + 2 * MARGIN_PX) * pixelRatio);
  ctx.scale(pixelRatio, pixelRatio);
  ctx.translate(w / 2 + MARGIN_PX, h / 2 + MARGIN_PX);
  const plate = rect(0, 0, w, h, 5.5);
  if (prominent) stroke(ctx, plate, INK, 4);
  fill(ctx, plate, prominent ? "#fff" : black(0.7));
  drawBadge(ctx, livery, 1.5 + (badgeWidth - w) / 2, badgeHeight);
  drawText(ctx, text, badgeWidth / 2, 0.5, size, prominent ? INK : "#fff");
  return ctx.canvas;
}

export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = [...text];
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}
