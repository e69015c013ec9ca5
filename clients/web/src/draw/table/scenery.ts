import { type Box, boxAround, overlaps, type Point } from "../../maths";
import type { Part, TableDrawing } from "../../net/protocol";
import { black, type Context2D, drawAt, fill, rect, shade, stroke } from "../canvasHelpers";
import {
  type PartKind,
  partArt,
  partBox,
  partOutline,
  partPiece,
  partShadow,
} from "../props/paintPart";
import {
  bankingPieces,
  barrierPiece,
  dashedCrossLine,
  surfacePiece,
  vergePiece,
  waxSigns,
  zonePieces,
} from "./roadFeatures";
import { Road } from "./roadGeometry";
import { bendArrows, finishLine } from "./roadMarkings";
import { clippedOffRoads, type SceneryPiece } from "./sceneryPlacement";
import { type Theme, themeOf } from "./themes";

const TABLE_THICKNESS = 26;
/**
 * A hole with this name goes right through the table, so the floor shows. The table format calls
 * holes `pits`; they are not the pit lane, which is a zone.
 */
const GAP = "gap";

/** Everything on the table that never moves, as pieces to paint in order. */
export class Scenery {
  readonly road: Road;
  /** The main road, and then its branches. */
  readonly roads: Road[];
  readonly theme: Theme;
  readonly bounds: Box;
  private readonly edge: Box | null;
  private readonly gaps: Part[];
  private readonly flatPieces: SceneryPiece[];
  private readonly raisedPieces: SceneryPiece[];

  /** With `moving`, the loose obstacles are left out, since they are then drawn as bodies. */
  constructor(
    readonly table: TableDrawing,
    moving = false,
  ) {
    const [left, top, right, bottom] = table.edge ?? [0, 0, 0, 0];
    this.road = new Road(table);
    const branches = table.branches.map((branch) => new Road(branch));
    this.roads = [this.road, ...branches];
    this.road.joinedRoads = branches;
    for (const branch of branches) branch.joinedRoads = [this.road];
    this.theme = themeOf(table.theme);
    this.edge = table.edge && { left, top, right, bottom };
    this.bounds =
      this.edge ??
      boxAround(
        this.roads.flatMap(({ points }) => points),
        this.road.halfWidth + 120,
      );
    this.gaps = table.pits.filter(({ name }) => name === GAP);
    const layer = (kind: PartKind) => {
      const parts = table[kind].filter(
        (part) => !this.gaps.includes(part) && !(moving && part.loose),
      );
      return [
        ...parts.map((part) => partShadow(part, kind)),
        ...parts.map((part) => partPiece(part, kind)),
      ];
    };
    const { road, theme } = this;
    const parts = [...table.obstacles, ...table.patches, ...table.ramps, ...table.pits];
    const covered = (point: Point) =>
      parts.some((part) => overlaps(partBox(part, 0), boxAround([point], 55)));
    this.flatPieces = [
      ...(table.verge ? [clippedOffRoads(this.roads, 0, vergePiece(road))] : []),
      ...theme.roadSurface(road),
      ...branches.flatMap((each) =>
        theme.roadSurface(each).map((piece) => clippedOffRoads([road], 0, piece)),
      ),
      ...this.roads.flatMap((each) => [
        ...each.drawing.surfaces.map((band) => surfacePiece(each, band)),
        ...bankingPieces(each),
        ...each.drawing.zones.flatMap((drawing) => zonePieces(each, drawing)),
      ]),
      ...this.roads.flatMap(theme.roadEdges),
      ...layer("decals"),
      ...table.timelines.map((along) => dashedCrossLine(road, along, `${theme.markingColor}99`, 5)),
      ...this.roads.flatMap((each) => each.drawing.lines.map((along) => finishLine(each, along))),
      ...bendArrows(road, theme.markingColor, covered),
      ...waxSigns(road),
    ];
    this.raisedPieces = [
      ...(["patches", "pits", "ramps", "obstacles"] as const).flatMap(layer),
      ...table.barriers.map((points) => barrierPiece(points, table.barrier_thickness)),
    ];
  }

  /** Whether the floor shows anywhere in the box. */
  showsFloor(box: Box): boolean {
    const { edge } = this;
    const inside =
      !edge ||
      (box.left > edge.left &&
        box.top > edge.top &&
        box.right < edge.right &&
        box.bottom < edge.bottom);
    return !inside || this.gaps.some((gap) => overlaps(partBox(gap, 0), box));
  }

  /** The colour that a tyre throws up on the patch with that index. */
  sprayColor(patch: number | null): string | undefined {
    const part = this.table.patches[patch ?? -1];
    return part && partArt(part, "patches").sprayColor;
  }

  /** Paints the box, leaving it clear wherever the floor shows. */
  paint(ctx: Context2D, box: Box): void {
    const visible = (pieces: SceneryPiece[]) => pieces.filter((piece) => overlaps(piece.box, box));
    ctx.fillStyle = this.theme.surface(ctx);
    ctx.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    for (const piece of visible(this.flatPieces)) piece.paint(ctx);
    if (this.showsFloor(box)) this.cutOutEdges(ctx);
    for (const piece of visible(this.raisedPieces)) piece.paint(ctx);
  }

  private cutOutEdges(ctx: Context2D): void {
    const { left, top: back, right, bottom } = this.bounds;
    const gapOutlines = this.gaps.map((gap) => {
      const path = new Path2D();
      path.addPath(
        partOutline(gap, 0),
        new DOMMatrix().translate(gap.x, gap.y).rotate((gap.angle * 180) / Math.PI),
      );
      return path;
    });
    const top = rect((left + right) / 2, (back + bottom) / 2, right - left, bottom - back, 14);
    ctx.save();
    if (this.edge) {
      ctx.globalCompositeOperation = "destination-in";
      fill(ctx, top, "#000");
    }
    ctx.globalCompositeOperation = "source-atop";
    for (const outline of this.edge ? [top, ...gapOutlines] : gapOutlines)
      stroke(ctx, outline, `${shade(this.theme.sideColor, 0.55)}aa`, 9);
    ctx.globalCompositeOperation = "destination-out";
    for (const gapOutline of gapOutlines) fill(ctx, gapOutline, "#000");
    ctx.restore();
    this.paintSides(ctx, top, gapOutlines);
  }

  /** Paints the table's sides and their shadow behind what is already painted. */
  private paintSides(ctx: Context2D, top: Path2D, gapOutlines: Path2D[]): void {
    const layers: [number, string][] = [
      [TABLE_THICKNESS / 2, this.theme.sideColor],
      [TABLE_THICKNESS, shade(this.theme.sideColor, -0.35)],
      ...[2, 3, 4, 5, 6, 7].map((n): [number, string] => [n * TABLE_THICKNESS, black(0.1)]),
    ];
    for (const [depth, style] of layers) {
      drawAt(ctx, depth * 0.5, depth * 0.7, 0, () => {
        ctx.globalCompositeOperation = "destination-over";
        for (const gapOutline of gapOutlines) {
          const outside = rect(0, 0, 1e5, 1e5);
          outside.addPath(gapOutline);
          ctx.clip(outside, "evenodd");
        }
        fill(ctx, top, style);
      });
    }
  }
}
