import type { Point } from "../maths";
import { bodyOf, paintBody } from "./bodies";
import { at, black, fill, type Pen, sheet, slab, write } from "./paint";

const SPRITE = { w: 52, h: 32 };
const LOOKS = {
  best: { color: "#7fd0ff", word: "Best" },
  record: { color: "#ffd23f", word: "Record" },
};

export interface Phantom extends Point {
  heading: number;
  art: string;
  kind: keyof typeof LOOKS;
}

/** Cars that can be seen through, each with a word to say whose lap it is. */
export class GhostSprites {
  private readonly sprites = new Map<string, HTMLCanvasElement>();

  constructor(private readonly scale: number) {}

  draw(pen: Pen, phantom: Phantom): void {
    const { x, y, heading, kind } = phantom;
    at(pen, x, y, heading, () => {
      pen.globalAlpha = 0.6;
      pen.drawImage(this.spriteOf(phantom), -SPRITE.w / 2, -SPRITE.h / 2, SPRITE.w, SPRITE.h);
    });
    const { a, b } = pen.getTransform();
    at(pen, x, y, -Math.atan2(b, a), () => {
      fill(pen, slab(0, 34, 54, 17, 8), black(0.5));
      write(pen, LOOKS[kind].word, 0, 34.5, 13, LOOKS[kind].color);
    });
  }

  private spriteOf({ art, kind }: Phantom): HTMLCanvasElement {
    const known = this.sprites.get(art + kind);
    if (known) return known;
    const pen = sheet(SPRITE.w * this.scale * 1.5, SPRITE.h * this.scale * 1.5);
    pen.scale(pen.canvas.width / SPRITE.w, pen.canvas.height / SPRITE.h);
    pen.translate(SPRITE.w / 2, SPRITE.h / 2);
    paintBody(pen, bodyOf(art), LOOKS[kind].color);
    this.sprites.set(art + kind, pen.canvas);
    return pen.canvas;
  }
}
