import type { Part } from "../../net/protocol";
import type { Context2D } from "../canvasHelpers";
import { createContext } from "../canvasMemory";
import type { PropArt } from "../props/artHelpers";
import { partArt, partPiece } from "../props/paintPart";

const RESOLUTION = 1.4;
const MOST_PIXELS_ACROSS = 1024;

/** The art of a body or an item, painted once on a canvas of its own. */
export class BodySprite {
  readonly art: PropArt;
  readonly canvas: HTMLCanvasElement;
  private readonly reach: number;

  /** `scale` is pixels to a unit of the table. */
  constructor(name: string, radius: number, color: string | null, label: string, scale: number) {
    const size = { w: 2 * radius, h: 2 * radius };
    const part: Part = {
      name,
      color,
      label,
      shape: "circle",
      x: 0,
      y: 0,
      angle: 0,
      loose: false,
      ...size,
    };
    this.art = partArt(part, "bodies");
    this.reach = radius * (this.art.reach ?? 1.15);
    const pixels = Math.min(2 * this.reach * scale * RESOLUTION, MOST_PIXELS_ACROSS);
    const ctx = createContext(pixels, pixels);
    this.canvas = ctx.canvas;
    ctx.translate(ctx.canvas.width / 2, ctx.canvas.height / 2);
    ctx.scale(ctx.canvas.width / (2 * this.reach), ctx.canvas.height / (2 * this.reach));
    partPiece(part, "bodies").paint(ctx);
  }

  /** Centred on the origin. */
  draw(ctx: Context2D): void {
    ctx.drawImage(this.canvas, -this.reach, -this.reach, 2 * this.reach, 2 * this.reach);
  }
}
