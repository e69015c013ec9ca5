// Changes to a road's points. What lies along the road stays on its corner through each of them.

import { last, sorted, spliced } from "../../arrays";
import { cyclicAt, lerp, type Point } from "../../maths";
import { Curve, distance } from "./curve";
import {
  changeRoad,
  curveOf,
  keysGivenBy,
  type RoadKey,
  roadOf,
  routesSharingRoad,
} from "./routes";
import {
  type FileRoad,
  type FileRoute,
  type Pair,
  STRETCH_KINDS,
  type TableFile,
} from "./tableFile";

/** An end of a branch that is further than this from the road is not on it. */
const MOST_END_GAP = 300;
const HALF_WIDTH = { route: 120, branch: 70 };

/** The index that a point has after a change, or undefined if it has gone. */
type Renumber = (index: number) => number | undefined;

export function usualWidth(table: TableFile, key: RoadKey): number {
  const fallback = key.branch === undefined ? HALF_WIDTH.route : HALF_WIDTH.branch;
  return 2 * (roadOf(table, key).half_width ?? fallback);
}

export function widthAt(table: TableFile, key: RoadKey, index: number): number {
  return roadOf(table, key).widths?.[index] ?? usualWidth(table, key);
}

export function setWidth(table: TableFile, key: RoadKey, index: number, width: number): TableFile {
  const { centre, widths } = roadOf(table, key);
  const usual = usualWidth(table, key);
  const all = centre.map((_, n) => (n === index ? Math.round(width) : (widths?.[n] ?? usual)));
  return changeRoad(table, key, { widths: all });
}

export function setUsualWidth(table: TableFile, key: RoadKey, width: number): TableFile {
  const scale = width / usualWidth(table, key);
  const widths = roadOf(table, key).widths?.map((each) => Math.round(each * scale));
  return changeRoad(table, key, { half_width: width / 2, widths });
}

export function setBank(table: TableFile, key: RoadKey, index: number, bank: number): TableFile {
  const { centre, banks } = roadOf(table, key);
  const all = centre.map((_, n) => (n === index ? bank : (banks?.[n] ?? 0)));
  return changeRoad(table, key, { banks: all });
}

/** Moves a point, and those within `reach` points of it by less the further they are. */
export function movePoint(
  table: TableFile,
  key: RoadKey,
  index: number,
  to: Point,
  reach: number,
): TableFile {
  const { centre, open = key.branch !== undefined } = roadOf(table, key);
  const [fromX, fromY] = centre[index] as Pair;
  const moved = centre.map(([x, y], n): Pair => {
    const apart = Math.abs(n - index);
    const away = open ? apart : Math.min(apart, centre.length - apart);
    if (away >= reach) return [x, y];
    const fraction = (1 + Math.cos((Math.PI * away) / reach)) / 2;
    return [Math.round(x + (to.x - fromX) * fraction), Math.round(y + (to.y - fromY) * fraction)];
  });
  return reshape(table, key, moved, (n) => n);
}

/** Puts a point in before `index` or, given none, takes that one out. */
export function splicePoint(table: TableFile, key: RoadKey, index: number, at?: Point): TableFile {
  const added: Pair[] = at ? [[Math.round(at.x), Math.round(at.y)]] : [];
  const centre = spliced(roadOf(table, key).centre, index, at ? 0 : 1, ...added);
  return reshape(table, key, centre, (n) => {
    if (n < index) return n;
    return at ? n + 1 : n === index ? undefined : n - 1;
  });
}

function reshape(table: TableFile, key: RoadKey, centre: Pair[], renumber: Renumber): TableFile {
  const roads =
    key.branch === undefined
      ? routesSharingRoad(table, key.route).map((route): RoadKey => ({ route }))
      : [key];
  let after = changeRoad(table, roads[0] as RoadKey, { centre });
  for (const road of roads) {
    const own = road.branch === undefined ? keysGivenBy(table, road.route) : roadOf(table, road);
    const changes = carried(own, curveOf(table, road), curveOf(after, road), renumber);
    after = changeRoad(after, road, changes);
  }
  return after;
}

/** Those of a road's keys that depend on its line, as they are on the new line. */
function carried(
  road: Partial<FileRoute>,
  before: Curve,
  after: Curve,
  renumber: Renumber,
): Partial<FileRoute> {
  const carry = distanceMap(before, after, renumber);
  const place = (along: number) => {
    const moved = after.within(carry(along));
    return Math.abs(moved - along) < 0.5 ? along : Math.round(moved);
  };
  const changes: Partial<FileRoute> = {
    widths: road.widths && renumbered(road.widths, after, renumber),
    banks: road.banks && renumbered(road.banks, after, renumber),
    timelines: road.timelines && sorted(road.timelines.map(place), (a, b) => a - b),
    branches: road.branches?.map((branch) => withEndsCarried(branch, before, after, carry)),
  };
  for (const kind of STRETCH_KINDS)
    changes[kind] = road[kind]?.map((each) => ({
      ...each,
      start: place(each.start),
      end: each.end < before.length ? place(each.end) : Math.ceil(Math.max(after.length, each.end)),
    }));
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value));
}

/** A place keeps its share of the way between the two nearest points that are on both lines. */
export function distanceMap(
  before: Curve,
  after: Curve,
  renumber: Renumber,
): (along: number) => number {
  const pairs = before.pointDistances.flatMap((along, n): Pair[] => {
    const moved = after.pointDistances[renumber(n) ?? -1];
    return moved === undefined ? [] : [[along, moved]];
  });
  const [first, final] = [pairs[0], last(pairs)];
  if (!first || !final || pairs.length < 2) return (along) => along;
  if (before.closed && after.closed) {
    pairs.unshift([final[0] - before.length, final[1] - after.length]);
    pairs.push([first[0] + before.length, first[1] + after.length]);
  }
  return (along) => {
    const next = pairs.findIndex(([from]) => from > along);
    const index = next < 0 ? pairs.length - 1 : Math.max(next, 1);
    const [a, b] = [pairs[index - 1], pairs[index]] as [Pair, Pair];
    return lerp(a[1], b[1], (along - a[0]) / (b[0] - a[0] || 1));
  };
}

/** A number for each of the new line's points. A new point takes its neighbour's. */
function renumbered(values: number[], after: Curve, renumber: Renumber): number[] {
  const kept = new Map(values.map((value, n) => [renumber(n), value]));
  if (!values.length || !after.pointDistances.length) return [];
  return after.pointDistances.map((_, n) => kept.get(n) ?? cyclicAt(values, n - 1));
}

/** Its ends move with the main road, and the points between by a blend of the two. */
function withEndsCarried(
  branch: FileRoad,
  before: Curve,
  after: Curve,
  carry: (along: number) => number,
): FileRoad {
  if (Math.min(branch.centre.length, after.pointDistances.length) < 3) return branch;
  const [leave, rejoin] = [0, -1].map((end) => {
    const [x, y] = cyclicAt(branch.centre, end);
    const along = before.nearestDistance({ x, y });
    const [was, is] = [before.pointAt(along), after.pointAt(carry(along))];
    if (distance(was, { x, y }) > MOST_END_GAP) return { x: 0, y: 0 };
    return { x: Math.round(is.x - was.x), y: Math.round(is.y - was.y) };
  }) as [Point, Point];
  const centre = branch.centre.map(([x, y], n): Pair => {
    const share = n / (branch.centre.length - 1);
    const by = (axis: "x" | "y") => Math.round(lerp(leave[axis], rejoin[axis], share));
    return [x + by("x"), y + by("y")];
  });
  const curves = [branch.centre, centre].map((each) => new Curve(each, false)) as [Curve, Curve];
  return { ...branch, ...carried(branch, ...curves, (n) => n), centre };
}
