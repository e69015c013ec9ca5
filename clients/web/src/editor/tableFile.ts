// A table in its file format, and the editor's changes to one. Each change returns a new table.

import { spliced } from "../arrays";
import type { PartKind } from "../draw/props/paintPart";
import { boxAround, cyclicAt, type Point } from "../maths";
import type { Part } from "../net/protocol";

export const PART_KINDS: PartKind[] = [
  "decals",
  "patches",
  "pits",
  "ramps",
  "obstacles",
  "bodies",
  "set_pieces",
  "item_boxes",
];

export interface FilePart extends Point {
  name?: string;
  shape: Part["shape"];
  r?: number;
  w?: number;
  h?: number;
  angle?: number;
  color?: string;
  label?: string;
  lift?: number;
  grip?: number;
  heading?: number;
  loose?: boolean;
  to?: [number, number];
  period?: number;
  seconds?: number;
}

interface PerPoint {
  widths?: number[];
  banks?: number[];
}

/** Keys that are not named here are kept as they are. */
export interface TableFile extends PerPoint {
  centre: [number, number][];
  version?: number;
  title?: string;
  theme?: string;
  open?: boolean;
  half_width?: number;
  timelines?: number[];
  field?: string[];
  course?: { [kind in PartKind]?: FilePart[] } & { table?: number[] };
  routes?: Record<string, PerPoint & { centre?: unknown }>;
}

export type Selection = { kind: PartKind | "centre"; index: number };

const DEFAULT_HALF_WIDTH = 120;

export const STARTER_TABLE: TableFile = {
  version: 1,
  title: "My table",
  theme: "breakfast",
  field: ["scout", "brute", "dart", "pixie", "drifter", "hopper"],
  centre: [
    [1500, 400],
    [2500, 400],
    [3300, 600],
    [3400, 1500],
    [2800, 2100],
    [1900, 1600],
    [1000, 2100],
    [400, 1500],
    [600, 550],
  ],
};

export function widthAt(table: TableFile, index: number): number {
  return table.widths?.[index] ?? 2 * (table.half_width ?? DEFAULT_HALF_WIDTH);
}

/** Moves a point, and those within `reach` points of it by less the further they are. */
export function movePoint(table: TableFile, index: number, to: Point, reach: number): TableFile {
  const [fromX, fromY] = table.centre[index] as [number, number];
  const centre = table.centre.map(([x, y], n): [number, number] => {
    const apart = Math.abs(n - index);
    const away = table.open ? apart : Math.min(apart, table.centre.length - apart);
    if (away >= reach) return [x, y];
    const fraction = (1 + Math.cos((Math.PI * away) / reach)) / 2;
    return [Math.round(x + (to.x - fromX) * fraction), Math.round(y + (to.y - fromY) * fraction)];
  });
  return { ...table, centre };
}

export function setWidth(table: TableFile, index: number, width: number): TableFile {
  const widths = table.centre.map((_, n) => widthAt(table, n));
  return { ...table, widths: spliced(widths, index, 1, Math.round(width)) };
}

export function setBank(table: TableFile, index: number, bank: number): TableFile {
  return { ...table, banks: spliced(table.banks ?? table.centre.map(() => 0), index, 1, bank) };
}

/** Puts a point in before `index` or, given none, takes that one out. */
export function splicePoint(table: TableFile, index: number, point?: Point): TableFile {
  const splice = <T>(list: T[], item: T) =>
    point ? spliced(list, index, 0, item) : spliced(list, index, 1);
  const splicePerPoint = <T extends PerPoint>(road: T): T => ({
    ...road,
    widths: road.widths && splice(road.widths, cyclicAt(road.widths, index - 1) ?? 0),
    banks: road.banks && splice(road.banks, cyclicAt(road.banks, index - 1) ?? 0),
  });
  const routes = Object.entries(table.routes ?? {}).map(([name, route]) => [
    name,
    route.centre ? route : splicePerPoint(route),
  ]);
  return {
    ...splicePerPoint(table),
    centre: splice(table.centre, [Math.round(point?.x ?? 0), Math.round(point?.y ?? 0)]),
    routes: table.routes && Object.fromEntries(routes),
  };
}

/** The table with its road removed, along with whatever was measured along the road. */
export function withoutRoad({
  version,
  title,
  theme,
  field,
  course,
  half_width,
}: TableFile): TableFile {
  return { version, title, theme, field, course, half_width, centre: [] };
}

export function partsOf(table: TableFile, kind: PartKind): FilePart[] {
  return table.course?.[kind] ?? [];
}

export function withParts(table: TableFile, kind: PartKind, parts: FilePart[]): TableFile {
  return { ...table, course: { ...table.course, [kind]: parts } };
}

export function changePart(
  table: TableFile,
  kind: PartKind,
  index: number,
  changes: Partial<FilePart>,
): TableFile {
  const parts = partsOf(table, kind);
  return withParts(
    table,
    kind,
    spliced(parts, index, 1, changed(parts[index] as FilePart, changes)),
  );
}

/** A set piece's destination moves with it. */
export function changed(part: FilePart, changes: Partial<FilePart>): FilePart {
  const { x = part.x, y = part.y } = changes;
  const to = part.to && {
    to: [part.to[0] + x - part.x, part.to[1] + y - part.y] as [number, number],
  };
  return { ...part, ...to, ...changes };
}

export function removeSelection(table: TableFile, { kind, index }: Selection): TableFile {
  if (kind === "centre") return splicePoint(table, index);
  return withParts(table, kind, spliced(partsOf(table, kind), index, 1));
}

export function withEdge(table: TableFile, edge: number[] | undefined): TableFile {
  return { ...table, course: { ...table.course, table: edge?.map(Math.round) } };
}

export function roadBox(table: TableFile, margin: number) {
  const centre = table.centre.length ? table.centre : STARTER_TABLE.centre;
  return boxAround(
    centre.map(([x, y]) => ({ x, y })),
    margin,
  );
}

export function drawablePart({ r = 50, w = 2 * r, h = 2 * r, ...part }: FilePart): Part {
  const { name = "", shape, x, y, angle = 0, color = null, label = "" } = part;
  return { name, shape, x, y, w, h, angle, color, label, loose: false };
}
