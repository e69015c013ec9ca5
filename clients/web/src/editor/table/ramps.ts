// The way that cars cross a place, which is the way that a ramp there launches them.

import { sorted } from "../../arrays";
import { type Point, wrapAngle } from "../../maths";
import { distance } from "./curve";
import { usualWidth } from "./roadShape";
import { curveOf, routeOf } from "./routes";
import type { FilePart, TableFile } from "./tableFile";

/** On the route's main road if the place is on it, and otherwise on the nearest of its roads. */
export function trafficHeading(table: TableFile, route: string, at: Point): number {
  const { branches = [], reverse } = routeOf(table, route);
  const roads = [undefined, ...branches.keys()].map((branch) => {
    const curve = curveOf(table, { route, branch });
    const along = curve.nearestDistance(at);
    const outside = distance(at, curve.pointAt(along)) - usualWidth(table, { route, branch }) / 2;
    const [from, to] = [curve.pointAt(along - 10), curve.pointAt(along + 10)];
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    return { heading, outside: branch === undefined && outside <= 0 ? -Infinity : outside };
  });
  const heading = sorted(roads, (a, b) => a.outside - b.outside)[0]?.heading ?? 0;
  return wrapAngle(heading + (reverse ? Math.PI : 0));
}

/** As a race draws it: turned by half a circle if it would point against the way that it launches. */
export function facingTraffic(table: TableFile, route: string, ramp: FilePart): FilePart {
  const { angle = 0, heading = trafficHeading(table, route, ramp) } = ramp;
  return Math.cos(heading - angle) < 0 ? { ...ramp, angle: angle + Math.PI } : ramp;
}
