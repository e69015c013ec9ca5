import type { Box } from "../../maths";
import type { Context2D } from "../canvasHelpers";
import type { Scenery } from "./scenery";
import { TileCache } from "./tileCache";

/** Tiles are shrunk no further than this. Past it, those of half the scale take over. */
const LEAST_ZOOM = 0.66;
/** From this near to its turn, the next level is painted, a tile a frame. */
const NEARLY_DUE_ZOOM = 0.95;

/** The scenery at a scale and at its halves, so that a camera that zooms out needs no more tiles. */
export class TileLevels {
  private readonly levels: TileCache[] = [];

  constructor(
    private readonly scenery: Scenery,
    /** Device pixels to a unit of the table, with no zoom. */
    readonly scale: number,
    private readonly canvas: HTMLCanvasElement,
    private readonly zoomsOut: boolean,
  ) {}

  /** Whether they are the ones that would be made from these. */
  fit(scenery: Scenery, scale: number, zoomsOut: boolean): boolean {
    return scenery === this.scenery && scale === this.scale && zoomsOut === this.zoomsOut;
  }

  release(): void {
    for (const level of this.levels) level.release();
  }

  /** Fills the canvas. `transform` maps the pixels of the largest tiles to canvas pixels. */
  draw(ctx: Context2D, transform: DOMMatrix): void {
    const zoom = this.zoomsOut ? Math.hypot(transform.a, transform.b) : 1;
    const halvings = Math.max(Math.ceil(Math.log2(LEAST_ZOOM / zoom)), 0);
    this.level(halvings).draw(ctx, transform.scale(2 ** halvings));
    if (zoom * 2 ** halvings < NEARLY_DUE_ZOOM) this.level(halvings + 1).prepaintAlongRoad();
  }

  /** Paints a lasting mark, such as a skid, at every level. `box` is in the table's units. */
  paintOnto(box: Box, paint: (ctx: Context2D) => void): void {
    for (const level of this.levels) level.paintOnto(box, paint);
  }

  private level(halvings: number): TileCache {
    while (this.levels.length <= halvings)
      this.levels.push(
        new TileCache(this.scenery, this.scale / 2 ** this.levels.length, this.canvas),
      );
    return this.levels[halvings] as TileCache;
  }
}
