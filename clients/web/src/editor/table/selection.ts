// What can be done to whatever is selected, of any kind.

import { spliced } from "../../arrays";
import type { Point } from "../../maths";
import { changeStretch, setTimeline } from "./marks";
import { changePart, partsOf, withParts } from "./parts";
import { movePoint, splicePoint } from "./roadShape";
import { changeRoad, curveOf, type RoadKey, roadOf } from "./routes";
import { isPartKind, PART_KINDS, type Selection, STRETCH_KINDS, type TableFile } from "./tableFile";

/** The road's points, then its marks, and then the table's parts. */
export function selectables(table: TableFile, key: RoadKey): Selection[] {
  const road = roadOf(table, key);
  const kinds = ["centre", ...STRETCH_KINDS, "timelines", ...PART_KINDS] as const;
  return kinds.flatMap((kind) => {
    const things: unknown[] = isPartKind(kind) ? partsOf(table, kind) : (road[kind] ?? []);
    return things.map((_, index) => ({ kind, index }));
  });
}

export function placeOf(table: TableFile, key: RoadKey, { kind, index }: Selection): Point {
  if (isPartKind(kind)) return partsOf(table, kind)[index] as Point;
  const road = roadOf(table, key);
  const [x = 0, y = 0] = road.centre[index] ?? [];
  if (kind === "centre") return { x, y };
  const along = kind === "timelines" ? road.timelines?.[index] : road[kind]?.[index]?.start;
  return curveOf(table, key).pointAt(along ?? 0);
}

/** A mark slides along its road. Also returns its index, which sliding may change. */
export function nudged(
  table: TableFile,
  key: RoadKey,
  selection: Selection,
  by: Point,
): [TableFile, number] {
  const [{ kind, index }, from] = [selection, placeOf(table, key, selection)];
  const to = { x: from.x + by.x, y: from.y + by.y };
  if (isPartKind(kind)) return [changePart(table, kind, index, to), index];
  if (kind === "centre") return [movePoint(table, key, index, to, 1), index];
  const [road, curve] = [roadOf(table, key), curveOf(table, key)];
  const slid = (along = 0) => Math.round(curve.within(along + by.x - by.y));
  if (kind === "timelines") return setTimeline(table, key, index, slid(road.timelines?.[index]));
  const { start, end } = road[kind]?.[index] ?? {};
  return [changeStretch(table, key, kind, index, { start: slid(start), end: slid(end) }), index];
}

export function removed(table: TableFile, key: RoadKey, { kind, index }: Selection): TableFile {
  if (kind === "centre") return splicePoint(table, key, index);
  if (isPartKind(kind)) return withParts(table, kind, spliced(partsOf(table, kind), index, 1));
  return changeRoad(table, key, {
    [kind]: spliced<unknown>(roadOf(table, key)[kind] ?? [], index, 1),
  });
}

/** With a new point half-way from that one to the next. */
export function withPointAfter(table: TableFile, key: RoadKey, index: number): TableFile {
  const curve = curveOf(table, key);
  const [from = 0, to = curve.closed ? curve.length : from] = curve.pointDistances.slice(index);
  return splicePoint(table, key, index + 1, curve.pointAt((from + to) / 2));
}
