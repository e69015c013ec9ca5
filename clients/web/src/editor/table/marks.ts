// Changes to what lies along a road: stretches, and the lines between sectors.

import { sorted, spliced } from "../../arrays";
import type { Point } from "../../maths";
import { changeRoad, curveOf, type RoadKey, roadOf } from "./routes";
import type { Pair, Stretch, StretchKind, TableFile } from "./tableFile";

const NEW_STRETCH_LENGTH = 400;

/** Something that a click on the road adds. */
export interface Mark {
  label: string;
  kind: StretchKind | "timelines";
  keys?: Partial<Stretch>;
}

export const SURFACES = ["kerb", "wet", "gravel", "sand", "wax", "hard"];
export const MARKS: Mark[] = [
  ...SURFACES.slice(0, -1).map(
    (surface): Mark => ({ label: surface, kind: "surfaces", keys: { surface } }),
  ),
  { label: "barrier", kind: "barriers", keys: { side: "both" } },
  { label: "slow zone", kind: "zones", keys: { name: "Slow", speed_limit: 260 } },
  { label: "sector line", kind: "timelines" },
];

/** Also returns its index. */
export function addMark(
  table: TableFile,
  key: RoadKey,
  mark: Mark,
  at: Point,
): [TableFile, number] {
  const curve = curveOf(table, key);
  const along = curve.within(curve.nearestDistance(at));
  if (mark.kind === "timelines") return setTimeline(table, key, undefined, along);
  const [start, end] = [-0.5, 0.5].map((side) =>
    Math.round(curve.within(along + side * NEW_STRETCH_LENGTH)),
  ) as Pair;
  const stretches = [...(roadOf(table, key)[mark.kind] ?? []), { start, end, ...mark.keys }];
  return [changeRoad(table, key, { [mark.kind]: stretches }), stretches.length - 1];
}

export function changeStretch(
  table: TableFile,
  key: RoadKey,
  kind: StretchKind,
  index: number,
  changes: Partial<Stretch>,
): TableFile {
  const stretches = roadOf(table, key)[kind] ?? [];
  const changed = { ...(stretches[index] as Stretch), ...changes };
  return changeRoad(table, key, { [kind]: spliced(stretches, index, 1, changed) });
}

/** Moves the line at `index`, or adds one. They are kept in order, so it returns the new index. */
export function setTimeline(
  table: TableFile,
  key: RoadKey,
  index: number | undefined,
  along: number,
): [TableFile, number] {
  const others = (roadOf(table, key).timelines ?? []).filter((_, n) => n !== index);
  const timelines = sorted([...others, Math.round(along)], (a, b) => a - b);
  return [changeRoad(table, key, { timelines }), timelines.indexOf(Math.round(along))];
}
