import type { Box, Point } from "../maths";
import { type Pen, sheet } from "./paint";
import type { Scenery } from "./scenery";

const SIZE = 256;
const MOST_TILES = 480; // 120 MB
const READY_AHEAD = 2;

/** The scenery at one scale, painted once and then only copied, which needs no GPU. */
export class Tiles {
  private readonly tiles = new Map<string, Pen>();

  constructor(
    private readonly scenery: Scenery,
    /** Device pixels to a unit of the table. */
    readonly scale: number,
  ) {}

  /** Fills the pen's canvas, whose top left is `corner` in whole scaled pixels. */
  draw(pen: Pen, corner: Point): void {
    const { width, height } = pen.canvas;
    const screen = {
      left: corner.x,
      top: corner.y,
      right: corner.x + width,
      bottom: corner.y + height,
    };
    for (const [column, row] of cells(screen, 0)) {
      pen.drawImage(this.tile(column, row).canvas, column * SIZE - corner.x, row * SIZE - corner.y);
    }
    this.prepareOne(screen);
  }

  /** Paints for good on the table within `box`, in the table's units. */
  mark(box: Box, paint: (pen: Pen) => void): void {
    const { scale } = this;
    const pixels = {
      left: box.left * scale,
      top: box.top * scale,
      right: box.right * scale,
      bottom: box.bottom * scale,
    };
    for (const [column, row] of cells(pixels, 0)) {
      const pen = this.tiles.get(`${column},${row}`);
      if (pen) paint(pen);
    }
  }

  /** One tile a frame is painted before it is needed, so that no frame has to paint many. */
  private prepareOne(screen: Box): void {
    for (let margin = 1; margin <= READY_AHEAD; margin++) {
      const missing = cells(screen, margin).find((cell) => !this.tiles.has(cell.join()));
      if (missing) {
        this.tile(...missing);
        return;
      }
    }
  }

  private tile(column: number, row: number): Pen {
    const key = `${column},${row}`;
    const pen = this.tiles.get(key) ?? this.paint(column, row);
    this.tiles.delete(key); // a Map keeps its order, so the first is the least recently seen
    this.tiles.set(key, pen);
    if (this.tiles.size > MOST_TILES) this.tiles.delete(this.tiles.keys().next().value as string);
    return pen;
  }

  private paint(column: number, row: number): Pen {
    const pen = sheet(SIZE, SIZE, true);
    const side = SIZE / this.scale;
    const bleed = 2 / this.scale;
    pen.setTransform(this.scale, 0, 0, this.scale, -column * SIZE, -row * SIZE);
    this.scenery.paint(pen, {
      left: column * side - bleed,
      top: row * side - bleed,
      right: (column + 1) * side + bleed,
      bottom: (row + 1) * side + bleed,
    });
    return pen;
  }
}

function cells(pixels: Box, margin: number): [number, number][] {
  const found: [number, number][] = [];
  const cell = (pixel: number) => Math.floor(pixel / SIZE);
  for (let row = cell(pixels.top) - margin; row <= cell(pixels.bottom) + margin; row++) {
    for (let column = cell(pixels.left) - margin; column <= cell(pixels.right) + margin; column++) {
      found.push([column, row]);
    }
  }
  return found;
}
