// Drawing a route's side roads: shortcuts and pit lanes.

import { sorted } from "../../arrays";
import { cyclicAt, type Point } from "../../maths";
import { distance } from "./curve";
import { usualWidth } from "./roadShape";
import {
  changeRoad,
  changeRoute,
  curveOf,
  type RoadKey,
  roadOf,
  routeOf,
  sameValue,
} from "./routes";
import type { Pair, Stretch, TableFile } from "./tableFile";

export const PIT_LANE = "pit lane";
const PIT: Omit<Stretch, "start" | "end"> = { name: "Pit", speed_limit: 220, pit: true };

/** One whose points are yet to be drawn, numbered if its name is taken. Also returns its index. */
export function addBranch(table: TableFile, route: string, kind: string): [TableFile, number] {
  const branches = routeOf(table, route).branches ?? [];
  const taken = branches.map((each) => each.name);
  let name = kind;
  for (let number = 2; taken.includes(name); number++) name = `${kind} ${number}`;
  const branch = { name, centre: [], ...(kind !== PIT_LANE && { skill: 0.7 }) };
  return [changeRoute(table, route, { branches: [...branches, branch] }), branches.length];
}

export function removeBranch(table: TableFile, { route, branch }: RoadKey): TableFile {
  const branches = (routeOf(table, route).branches ?? []).filter((_, n) => n !== branch);
  return changeRoute(table, route, { branches });
}

export function branchTitle(table: TableFile, key: RoadKey): string {
  return roadOf(table, key).name?.trim() || `Side road ${(key.branch ?? 0) + 1}`;
}

/** `preferred` if the place is on it, and otherwise the nearest road of its route. */
export function roadNearest(table: TableFile, preferred: RoadKey, at: Point): RoadKey {
  const { route } = preferred;
  const outside = (key: RoadKey) => {
    const curve = curveOf(table, key);
    return distance(at, curve.pointAt(curve.nearestDistance(at))) - usualWidth(table, key) / 2;
  };
  if (outside(preferred) <= 0) return preferred;
  const roads = [undefined, ...(routeOf(table, route).branches ?? []).keys()]
    .map((branch) => ({ route, branch }))
    .map((key) => ({ key, gap: outside(key) }));
  return sorted(roads, (a, b) => a.gap - b.gap)[0]?.key ?? preferred;
}

/**
 * The branch through the points that have been clicked so far. It is whole as soon as they come
 * back to the main road, since the table may be saved, driven or closed after any click.
 */
export function drawBranch(table: TableFile, key: RoadKey, clicks: Pair[]): TableFile {
  const [x, y] = cyclicAt(clicks, -1);
  const main = curveOf(table, { route: key.route });
  const gap = distance({ x, y }, main.pointAt(main.nearestDistance({ x, y })));
  const { widths = [] } = routeOf(table, key.route);
  const widest = Math.max(usualWidth(table, { route: key.route }), ...widths);
  const isBack = clicks.length > 2 && gap <= widest / 2;
  return isBack ? finishBranch(table, key, clicks) : withCentre(table, key, clicks);
}

/** The branch through those points, with its ends on the main road and the right way round. */
export function finishBranch(table: TableFile, key: RoadKey, clicks: Pair[]): TableFile {
  const main = curveOf(table, { route: key.route });
  const [leave, rejoin] = [0, -1].map((end) => {
    const [x, y] = cyclicAt(clicks, end);
    return main.nearestDistance({ x, y });
  }) as Pair;
  const onRoad = (along: number): Pair => {
    const { x, y } = main.pointAt(along);
    return [Math.round(x), Math.round(y)];
  };
  const [first, final] = [onRoad(leave), onRoad(rejoin)];
  const halfWay: Pair = [(first[0] + final[0]) / 2, (first[1] + final[1]) / 2];
  const inner = clicks.length > 2 ? clicks.slice(1, -1) : [halfWay];
  const centre = [first, ...inner, final];
  const backwards = main.closed ? main.within(rejoin - leave) > main.length / 2 : rejoin < leave;
  return withCentre(table, key, backwards ? centre.reverse() : centre);
}

/** A pit lane gets a pit in its middle. One that its author has changed or added to is kept. */
function withCentre(table: TableFile, key: RoadKey, centre: Pair[]): TableFile {
  const { name, zones = [] } = roadOf(table, key);
  const placed = changeRoad(table, key, { centre });
  const isUntouched = !zones.length || sameValue(zones, [pitIn(table, key)]);
  if (!name?.startsWith(PIT_LANE) || centre.length < 2 || !isUntouched) return placed;
  return changeRoad(placed, key, { zones: [pitIn(placed, key)] });
}

function pitIn(table: TableFile, key: RoadKey): Stretch {
  const { length } = curveOf(table, key);
  return { ...PIT, start: Math.round(0.3 * length), end: Math.round(0.7 * length) };
}
