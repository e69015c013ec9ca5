import type { Point } from "../../maths";
import { seededRandom, shade } from "../canvasHelpers";
import { createContext } from "../canvasMemory";
import { fillArea } from "../textures";

/** The floor scrolls at this fraction of the table's speed, so that it looks far below. */
const PARALLAX = 0.45;
const BOARD = { length: 220, width: 34, rows: 8 };

/** The floorboards seen past the table's edge. */
export class Floor {
  private readonly pattern: CanvasPattern;

  constructor(color: string, scale: number) {
    const [length, width] = [Math.ceil(BOARD.length * scale), Math.ceil(BOARD.width * scale)];
    const ctx = createContext(2 * length, BOARD.rows * width, true);
    const random = seededRandom(5);
    fillArea(ctx, shade(color, -0.3));
    for (let row = 0; row < BOARD.rows; row++) {
      const start = random() * length;
      const colors = [0, 1].map(() => shade(color, (random() - 0.6) * 0.16));
      for (const n of [-1, 0, 1]) {
        fillArea(
          ctx,
          colors[n & 1] as string,
          start + n * length,
          row * width,
          length - scale * 1.5,
          width - scale * 1.5,
        );
      }
    }
    this.pattern = ctx.createPattern(ctx.canvas, "repeat") as CanvasPattern;
  }

  /** The fill for a context that works in tile pixels, when the screen's middle is at `centre`. */
  patternFor(centre: Point): CanvasPattern {
    const [x, y] = [Math.round(centre.x * (1 - PARALLAX)), Math.round(centre.y * (1 - PARALLAX))];
    this.pattern.setTransform(new DOMMatrix().translate(x, y));
    return this.pattern;
  }
}
