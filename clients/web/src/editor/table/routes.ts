// A table's routes and their roads. A route with no centre of its own inherits from the main one.

import { spliced } from "../../arrays";
import { Curve } from "./curve";
import type { FileRoad, FileRoute, TableFile } from "./tableFile";

export const MAIN = "main";
const SPRINT_RUN_OFF = 400;
const SHARED_KEYS = ["half_width", "shoulder", "checkpoints", "grid"] as const;
const ROUTE_KEYS = [
  ...SHARED_KEYS,
  ...(["centre", "widths", "banks", "surfaces", "barriers", "zones", "timelines"] as const),
  ...(["branches", "open", "reverse", "verge"] as const),
];

/** A route's main road, or one of its branches. */
export interface RoadKey {
  route: string;
  branch?: number;
}

export function routeNames(table: TableFile): string[] {
  return [MAIN, ...Object.keys(table.routes ?? {}).filter((name) => name !== MAIN)];
}

export function routeTitle(table: TableFile, name: string): string {
  const plain = name.replace(/-/g, " ").replace(/./, (first) => first.toUpperCase());
  return ownKeys(table, name)?.title?.trim() || plain;
}

/** Undefined for the main route, whose keys are the table's. */
function ownKeys(table: TableFile, name: string): Partial<FileRoute> | undefined {
  return name === MAIN ? undefined : table.routes?.[name];
}

/** With all that it inherits. */
export function routeOf(table: TableFile, name: string): FileRoute {
  const own = ownKeys(table, name);
  const keys = (own?.centre ? SHARED_KEYS : ROUTE_KEYS).filter((key) => key in table);
  return { ...Object.fromEntries(keys.map((key) => [key, table[key]])), ...own } as FileRoute;
}

export function roadOf(table: TableFile, { route, branch }: RoadKey): FileRoute {
  const whole = routeOf(table, route);
  return whole.branches?.[branch ?? -1] ?? whole;
}

export function curveOf(table: TableFile, key: RoadKey): Curve {
  const { centre, open } = roadOf(table, key);
  if (key.branch !== undefined) return new Curve(centre, false);
  return new Curve(centre, !open, open ? SPRINT_RUN_OFF : 0);
}

/** The routes that a change to this one's centre would change, itself among them. */
export function routesSharingRoad(table: TableFile, name: string): string[] {
  if (ownKeys(table, name)?.centre) return [name];
  return routeNames(table).filter((each) => !ownKeys(table, each)?.centre);
}

/** The keys that the route gives itself. */
export function keysGivenBy(table: TableFile, name: string): Partial<FileRoute> {
  return ownKeys(table, name) ?? table;
}

/** A key whose new value is undefined is taken out. So is false, where nothing is inherited. */
export function changeRoute(table: TableFile, name: string, to: Partial<FileRoute>): TableFile {
  const cleared = Object.entries(to).map(([key, value]) => [
    key,
    value === false ? undefined : value,
  ]);
  if (name === MAIN) return merged(table, Object.fromEntries(cleared));
  return { ...table, routes: { ...table.routes, [name]: merged(ownKeys(table, name) ?? {}, to) } };
}

export function changeRoad(table: TableFile, key: RoadKey, to: Partial<FileRoute>): TableFile {
  if (key.branch === undefined) return changeRoute(table, key.route, to);
  const branches = routeOf(table, key.route).branches ?? [];
  const branch = merged<FileRoad>(roadOf(table, key), to);
  return changeRoute(table, key.route, { branches: spliced(branches, key.branch, 1, branch) });
}

function merged<T extends object>(keys: T, changes: Partial<T>): T {
  const entries = Object.entries({ ...keys, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

/** A new route like `like`, or else one whose road is yet to be drawn. Also returns its name. */
export function addRoute(table: TableFile, like?: string): [TableFile, string] {
  const names = routeNames(table);
  let number = names.length + 1;
  while (names.includes(`route-${number}`)) number++;
  const keys = like ? { ...ownKeys(table, like), title: undefined } : { centre: [] };
  return [changeRoute(table, `route-${number}`, keys), `route-${number}`];
}

export function removeRoute(table: TableFile, name: string): TableFile {
  const routes = merged(table.routes ?? {}, { [name]: undefined });
  return merged(table, {
    routes: Object.keys(routes).length ? routes : undefined,
    route: table.route === name ? undefined : table.route,
  });
}

/** Gives a route a copy of all that it inherits, so that its road can be changed alone. */
export function separateRoute(table: TableFile, name: string): TableFile {
  return changeRoute(table, name, routeOf(table, name));
}
