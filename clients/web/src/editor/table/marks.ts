// Changes to what lies along a road: stretches, the lines between sectors, and branches.

import { sorted, spliced } from "../../arrays";
import { cyclicAt, type Point } from "../../maths";
import { changeRoad, changeRoute, curveOf, type RoadKey, roadOf, routeOf } from "./routes";
import type { Pair, Stretch, StretchKind, TableFile } from "./tableFile";

const NEW_STRETCH_LENGTH = 400;
const PIT: Omit<Stretch, "start" | "end"> = { name: "Pit", speed_limit: 220, pit: true };
export const PIT_LANE = "pit lane";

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

/** One whose points are yet to be drawn. Also returns its index. */
export function addBranch(table: TableFile, route: string, name: string): [TableFile, number] {
  const branches = routeOf(table, route).branches ?? [];
  const branch = { name, centre: [], ...(name !== PIT_LANE && { skill: 0.7 }) };
  return [changeRoute(table, route, { branches: [...branches, branch] }), branches.length];
}

export function removeBranch(table: TableFile, { route, branch }: RoadKey): TableFile {
  const branches = (routeOf(table, route).branches ?? []).filter((_, n) => n !== branch);
  return changeRoute(table, route, { branches });
}

/** Puts a newly drawn branch's ends on the main road, the right way round, and a pit in a pit lane. */
export function finishBranch(table: TableFile, key: RoadKey): TableFile {
  const [branch, main] = [roadOf(table, key), curveOf(table, { route: key.route })];
  const [leave, rejoin] = [0, -1].map((end) => {
    const [x, y] = cyclicAt(branch.centre, end);
    return main.nearestDistance({ x, y });
  }) as Pair;
  const onRoad = (along: number): Pair => {
    const { x, y } = main.pointAt(along);
    return [Math.round(x), Math.round(y)];
  };
  const [first, final] = [onRoad(leave), onRoad(rejoin)];
  const halfWay: Pair = [(first[0] + final[0]) / 2, (first[1] + final[1]) / 2];
  const inner = branch.centre.length > 2 ? branch.centre.slice(1, -1) : [halfWay];
  const centre = [first, ...inner, final];
  const backwards = main.closed ? main.within(rejoin - leave) > main.length / 2 : rejoin < leave;
  const placed = changeRoad(table, key, { centre: backwards ? centre.reverse() : centre });
  if (branch.name !== PIT_LANE || branch.zones?.length) return placed;
  const { length } = curveOf(placed, key);
  const zone = { ...PIT, start: Math.round(0.3 * length), end: Math.round(0.7 * length) };
  return changeRoad(placed, key, { zones: [zone] });
}
