import { type Box, boxAround, overlaps } from "../maths";
import { Floor } from "./floor";
import { type Pen, sheet } from "./paint";
import type { Scenery } from "./scenery";

const SIZE = 256;
const MOST_TILES = 480; // 120 MB
const READY_AHEAD = 2;

type Cell = [column: number, row: number];

interface Tile {
  pen: Pen;
  showsFloor: boolean;
}

/** The scenery at one scale, painted once and then only copied, which needs no GPU. */
export class Tiles {
  private readonly tiles = new Map<string, Tile>();
  private readonly floor: Floor;
  private readonly unpainted: Cell[];

  constructor(
    private readonly scenery: Scenery,
    /** Device pixels to a unit of the table. */
    readonly scale: number,
  ) {
    this.floor = new Floor(scenery.theme.floor, scale);
    this.unpainted = this.besideTheRoad();
  }

  /** Fills the pen's canvas. `lens` takes the tiles' pixels to its own. */
  draw(pen: Pen, lens: DOMMatrix): void {
    const { width, height } = pen.canvas;
    const back = lens.inverse();
    const corners = [0, width].flatMap((x) =>
      [0, height].map((y) => back.transformPoint({ x, y })),
    );
    const screen = boxAround(corners, 0);
    const seam = lens.b === 0 && lens.a === 1 ? 0 : 1; // turned tiles overlap, or light shows between
    const canvas = { left: 0, top: 0, right: width, bottom: height };
    pen.setTransform(lens);
    pen.fillStyle = this.floor.seenFrom({
      x: (screen.left + screen.right) / 2,
      y: (screen.top + screen.bottom) / 2,
    });
    for (const [column, row] of cells(screen, 0)) {
      const [x, y] = [column * SIZE, row * SIZE];
      const middle = lens.transformPoint({ x: x + SIZE / 2, y: y + SIZE / 2 });
      if (seam && !overlaps(boxAround([middle], SIZE * 0.85), canvas)) continue;
      const tile = this.tile(column, row);
      if (tile.showsFloor) pen.fillRect(x, y, SIZE + seam, SIZE + seam);
      pen.drawImage(tile.pen.canvas, x, y, SIZE + seam, SIZE + seam);
    }
    pen.resetTransform();
    this.prepareOne(screen);
  }

  /** Paints for good on the table within `box`, in the table's units. */
  mark(box: Box, paint: (pen: Pen) => void): void {
    for (const cell of cells(scaled(box, this.scale), 0)) {
      const tile = this.tiles.get(cell.join());
      if (tile) paint(tile.pen);
    }
  }

  /** One tile a frame is painted before it is needed, so that no frame has to paint many. */
  private prepareOne(screen: Box): void {
    const missing = (cell: Cell) => !this.tiles.has(cell.join());
    const cell =
      cells(screen, 1).find(missing) ??
      cells(screen, READY_AHEAD).find(missing) ??
      this.unpainted.shift();
    if (cell && missing(cell)) {
      // A canvas only notes its orders until it is read, so have it carry them out now.
      sheet(1, 1).drawImage(this.tile(...cell).pen.canvas, 0, 0);
    }
  }

  /** The tiles that a lap will pass, in the order it passes them, as many as there is room for. */
  private besideTheRoad(): Cell[] {
    const { road } = this.scenery;
    const passed = road.every(SIZE / this.scale).flatMap((along) => {
      const { x, y } = road.pose(along);
      return cells(
        scaled({ left: x - 700, top: y - 500, right: x + 700, bottom: y + 500 }, this.scale),
        0,
      );
    });
    return [...new Map(passed.map((cell) => [cell.join(), cell])).values()].slice(
      0,
      MOST_TILES * 0.75,
    );
  }

  private tile(column: number, row: number): Tile {
    const key = `${column},${row}`;
    const tile = this.tiles.get(key) ?? this.paint(column, row);
    this.tiles.delete(key); // a Map keeps its order, so the first is the least recently seen
    this.tiles.set(key, tile);
    if (this.tiles.size > MOST_TILES) this.tiles.delete(this.tiles.keys().next().value as string);
    return tile;
  }

  private paint(column: number, row: number): Tile {
    const [x, y] = [column * SIZE, row * SIZE];
    const box = scaled(
      { left: x - 2, top: y - 2, right: x + SIZE + 2, bottom: y + SIZE + 2 },
      1 / this.scale,
    );
    const showsFloor = this.scenery.hasDrop(box);
    const pen = sheet(SIZE, SIZE, !showsFloor);
    pen.setTransform(this.scale, 0, 0, this.scale, -x, -y);
    this.scenery.paint(pen, box);
    pen.globalCompositeOperation = "source-atop"; // no skid marks on thin air
    return { pen, showsFloor };
  }
}

function scaled({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left * by, top: top * by, right: right * by, bottom: bottom * by };
}

function cells(pixels: Box, margin: number): Cell[] {
  const found: Cell[] = [];
  const cell = (pixel: number) => Math.floor(pixel / SIZE);
  for (let row = cell(pixels.top) - margin; row <= cell(pixels.bottom) + margin; row++) {
    for (let column = cell(pixels.left) - margin; column <= cell(pixels.right) + margin; column++) {
      found.push([column, row]);
    }
  }
  return found;
}
