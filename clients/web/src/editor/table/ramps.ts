// The way that cars cross a place, which is the way that a ramp there launches them.

import { type Point, wrapAngle } from "../../maths";
import { roadNearest } from "./branches";
import { curveOf, routeOf } from "./routes";
import type { FilePart, TableFile } from "./tableFile";

/** In radians, on the nearest of the route's roads. */
export function trafficHeading(table: TableFile, route: string, at: Point): number {
  const curve = curveOf(table, roadNearest(table, { route }, at));
  const along = curve.nearestDistance(at);
  const [from, to] = [curve.pointAt(along - 10), curve.pointAt(along + 10)];
  const turn = routeOf(table, route).reverse ? Math.PI : 0;
  return wrapAngle(Math.atan2(to.y - from.y, to.x - from.x) + turn);
}

/** As a race draws it: turned by half a circle if it would point against the way that it launches. */
export function facingTraffic(table: TableFile, route: string, ramp: FilePart): FilePart {
  const { angle = 0, heading = trafficHeading(table, route, ramp) } = ramp;
  return Math.cos(heading - angle) < 0 ? { ...ramp, angle: angle + Math.PI } : ramp;
}
