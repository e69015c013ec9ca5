// Everything on the screen that never moves, as a list of things to paint in order.

import { type Box, boxAround, overlaps, type Point } from "../maths";
import type { Part, TableDrawing } from "../net/protocol";
import { banking, barrier, crossLine, surface, zone } from "./dressing";
import { at, black, fill, type Pen, shade, slab, stroke } from "./paint";
import { artOf, boxOf, type Kind, outlineOf, pieceOf, shadowOf } from "./props";
import { Road } from "./road";
import { arrows, finishLine } from "./signs";
import { themeOf } from "./themes";
import { clearOf, type Piece, type Theme } from "./themes/theme";

const THICKNESS = 26;
/** The name of a pit that goes right through the table. */
const GAP = "gap";

export class Scenery {
  readonly road: Road;
  /** The main road, and then its branches. */
  readonly roads: Road[];
  readonly theme: Theme;
  readonly bounds: Box;
  private readonly edge: Box | null;
  private readonly gaps: Part[];
  private readonly flat: Piece[];
  private readonly standing: Piece[];

  constructor(readonly table: TableDrawing) {
    const [left, top, right, bottom] = table.edge ?? [0, 0, 0, 0];
    this.road = new Road(table);
    const branches = table.branches.map((branch) => new Road(branch));
    this.roads = [this.road, ...branches];
    this.road.others = branches;
    for (const branch of branches) branch.others = [this.road];
    this.theme = themeOf(table.theme);
    this.edge = table.edge && { left, top, right, bottom };
    this.bounds =
      this.edge ??
      boxAround(
        this.roads.flatMap(({ points }) => points),
        this.road.halfWidth + 120,
      );
    this.gaps = table.pits.filter(({ name }) => name === GAP);
    const layer = (kind: Kind) => {
      const parts = table[kind].filter((part) => !this.gaps.includes(part));
      return [
        ...parts.map((part) => shadowOf(part, kind)),
        ...parts.map((part) => pieceOf(part, kind)),
      ];
    };
    const { road, theme } = this;
    const parts = [...table.obstacles, ...table.patches, ...table.ramps, ...table.pits];
    const covered = (point: Point) =>
      parts.some((part) => overlaps(boxOf(part, 0), boxAround([point], 55)));
    this.flat = [
      ...theme.paving(road),
      ...branches.flatMap((each) => theme.paving(each).map((piece) => clearOf([road], 0, piece))),
      ...this.roads.flatMap((each) => [
        ...each.drawing.surfaces.map((band) => surface(each, band)),
        ...banking(each),
        ...each.drawing.zones.flatMap((drawing) => zone(each, drawing)),
      ]),
      ...this.roads.flatMap(theme.edging),
      ...layer("decals"),
      ...table.timelines.map((along) => crossLine(road, along, `${theme.ink}99`, 5)),
      ...this.roads.flatMap((each) => each.drawing.lines.map((along) => finishLine(each, along))),
      ...arrows(road, theme.ink, covered),
    ];
    this.standing = [
      ...(["patches", "pits", "ramps", "obstacles"] as const).flatMap(layer),
      ...table.barriers.map((points) => barrier(points, table.barrier_thickness)),
    ];
  }

  /** Whether the floor shows anywhere in the box. */
  hasDrop(box: Box): boolean {
    const { edge } = this;
    const inside =
      !edge ||
      (box.left > edge.left &&
        box.top > edge.top &&
        box.right < edge.right &&
        box.bottom < edge.bottom);
    return !inside || this.gaps.some((gap) => overlaps(boxOf(gap, 0), box));
  }

  /** What a tyre throws up on a patch. */
  sprayOn(patch: number | null): string | undefined {
    const part = this.table.patches[patch ?? -1];
    return part && artOf(part, "patches").spray;
  }

  /** Paints the box, leaving it clear wherever the floor shows. */
  paint(pen: Pen, box: Box): void {
    const visible = (pieces: Piece[]) => pieces.filter((piece) => overlaps(piece.box, box));
    pen.fillStyle = this.theme.surface(pen);
    pen.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    for (const piece of visible(this.flat)) piece.paint(pen);
    if (this.hasDrop(box)) this.cutDrops(pen);
    for (const piece of visible(this.standing)) piece.paint(pen);
  }

  private cutDrops(pen: Pen): void {
    const { left, top: back, right, bottom } = this.bounds;
    const drops = this.gaps.map((gap) => {
      const path = new Path2D();
      path.addPath(
        outlineOf(gap, 0),
        new DOMMatrix().translate(gap.x, gap.y).rotate((gap.angle * 180) / Math.PI),
      );
      return path;
    });
    const top = slab((left + right) / 2, (back + bottom) / 2, right - left, bottom - back, 14);
    pen.save();
    if (this.edge) {
      pen.globalCompositeOperation = "destination-in";
      fill(pen, top, "#000");
    }
    pen.globalCompositeOperation = "source-atop";
    for (const outline of this.edge ? [top, ...drops] : drops)
      stroke(pen, outline, `${shade(this.theme.rim, 0.55)}aa`, 9);
    pen.globalCompositeOperation = "destination-out";
    for (const drop of drops) fill(pen, drop, "#000");
    pen.restore();
    this.paintSides(pen, top, drops);
  }

  /** The table's thickness and the gloom beneath it, slipped under what is there. */
  private paintSides(pen: Pen, top: Path2D, drops: Path2D[]): void {
    const layers: [number, string][] = [
      [THICKNESS / 2, this.theme.rim],
      [THICKNESS, shade(this.theme.rim, -0.35)],
      ...[2, 3, 4, 5, 6, 7].map((n): [number, string] => [n * THICKNESS, black(0.1)]),
    ];
    for (const [depth, ink] of layers) {
      at(pen, depth * 0.5, depth * 0.7, 0, () => {
        pen.globalCompositeOperation = "destination-over";
        for (const drop of drops) {
          const outside = slab(0, 0, 1e5, 1e5);
          outside.addPath(drop);
          pen.clip(outside, "evenodd");
        }
        fill(pen, top, ink);
      });
    }
  }
}
