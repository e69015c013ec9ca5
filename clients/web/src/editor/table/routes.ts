// A table's routes and their roads. A route with no centre of its own inherits from the main one.

import { spliced } from "../../arrays";
import { Curve } from "./curve";
import type { FileRoad, FileRoute, OwnKeys, TableFile } from "./tableFile";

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
function ownKeys(table: TableFile, name: string): OwnKeys | undefined {
  return name === MAIN ? undefined : table.routes?.[name];
}

/** With all that it inherits. */
export function routeOf(table: TableFile, name: string): FileRoute {
  const own = ownKeys(table, name);
  const inherited = inheritedKeys(table, name).map((key) => [key, table[key]]);
  return withoutNulls({ ...Object.fromEntries(inherited), ...own }) as FileRoute;
}

function inheritedKeys(table: TableFile, name: string): readonly (keyof FileRoute)[] {
  return ownKeys(table, name)?.centre ? SHARED_KEYS : ROUTE_KEYS;
}

function withoutNulls(keys: OwnKeys): Partial<FileRoute> {
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => (value ?? null) !== null));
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
  return withoutNulls(ownKeys(table, name) ?? table);
}

/** A key whose new value is undefined is taken out. So is false, where nothing is inherited. */
export function changeRoute(table: TableFile, name: string, to: OwnKeys): TableFile {
  const cleared = Object.entries(to).map(([key, value]) => [
    key,
    value === false ? undefined : value,
  ]);
  if (name === MAIN) return merged(table, Object.fromEntries(cleared));
  return { ...table, routes: { ...table.routes, [name]: merged(ownKeys(table, name) ?? {}, to) } };
}

/** Like `changeRoute`, but each of `others` stays as it is, though it inherited those keys. */
export function changeRouteAlone(
  table: TableFile,
  name: string,
  to: Partial<FileRoute>,
  others = routeNames(table),
): TableFile {
  if (name !== MAIN) return overriding(table, name, to);
  const keys = Object.keys(to) as (keyof FileRoute)[];
  let after = changeRoute(table, MAIN, to);
  const changed = keys.filter((key) => !sameValue(table[key], after[key]));
  for (const other of others.filter((each) => each !== MAIN)) {
    const was = routeOf(table, other);
    const kept = changed.filter((key) => inheritedKeys(table, other).includes(key));
    after = overriding(after, other, Object.fromEntries(kept.map((key) => [key, was[key]])));
  }
  return after;
}

/** Gives a route those values, with a key of its own only where it would inherit another. */
function overriding(table: TableFile, name: string, values: Partial<FileRoute>): TableFile {
  const own = (Object.keys(values) as (keyof FileRoute)[]).map((key) => {
    const inherited = inheritedKeys(table, name).includes(key) ? table[key] : undefined;
    const unset = inherited === true ? false : null;
    return [key, sameValue(values[key], inherited) ? undefined : (values[key] ?? unset)];
  });
  return changeRoute(table, name, Object.fromEntries(own));
}

/** False is the same as no value. */
export function sameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a ?? false) === JSON.stringify(b ?? false);
}

/** The routes that share the road change with it, and no others. */
export function changeRoad(table: TableFile, key: RoadKey, to: Partial<FileRoute>): TableFile {
  if (key.branch === undefined) {
    if (key.route !== MAIN) return changeRoute(table, key.route, to);
    const apart = routeNames(table).filter((name) => ownKeys(table, name)?.centre);
    return changeRouteAlone(table, MAIN, to, apart);
  }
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
