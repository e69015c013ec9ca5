import type { Point } from "../../maths";
import { black, type Context2D, canvasFont, drawAt, drawText, fill, rect } from "../canvasHelpers";
import { carModelOf } from "./carModels";
import { drawSprite, paintSprite } from "./carSprite";
import { shorten } from "./nameTags";

const LABEL_SIZE = 13;
const MOST_LABEL_EMS = 7;
/** On a phone the table is drawn so small that a label of the table's scale could not be read. */
const LEAST_LABEL_CSS_PX = 12;

export interface GhostCar extends Point {
  heading: number;
  art: string;
  color: string;
  label: string;
}

/** Draws translucent ghost cars, each labelled with whose lap it is. */
export class GhostSprites {
  private readonly sprites = new Map<string, HTMLCanvasElement>();
  private readonly labelSize: number;

  constructor(
    private readonly scale: number,
    pixelRatio: number,
  ) {
    this.labelSize = Math.max(LABEL_SIZE, (LEAST_LABEL_CSS_PX * pixelRatio) / scale);
  }

  draw(ctx: Context2D, ghost: GhostCar): void {
    const { x, y, heading, label, color } = ghost;
    drawAt(ctx, x, y, heading, () => {
      ctx.globalAlpha = 0.6;
      drawSprite(ctx, this.spriteOf(ghost));
    });
    const { a, b } = ctx.getTransform();
    drawAt(ctx, x, y, -Math.atan2(b, a), () => {
      const size = this.labelSize;
      const below = 25 + size * 0.7;
      ctx.font = canvasFont(size);
      const text = shorten(label, (each) => ctx.measureText(each).width <= size * MOST_LABEL_EMS);
      const width = ctx.measureText(text).width + size;
      fill(ctx, rect(0, below, width, size * 1.35, size * 0.6), black(0.6));
      drawText(ctx, text, 0, below + 0.5, size, color);
    });
  }

  private spriteOf({ art, color }: GhostCar): HTMLCanvasElement {
    const sprite = this.sprites.get(art + color) ?? paintSprite(carModelOf(art), color, this.scale);
    this.sprites.set(art + color, sprite);
    return sprite;
  }
}
