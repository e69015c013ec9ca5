// The Records page's addresses and requests.

import { asThisDevice, longTimeout, requestJson, type TableRoute } from "../../net/httpApi";
import type { Ranking, RouteRecords } from "../../net/protocol";
import type { Query } from "../pageAddress";

/** One ranking on a route. With no car, it is of all of them. */
export interface RankingKey extends TableRoute {
  car?: string | undefined;
  tyres: boolean;
}

/** With no table, the address of all routes at a glance. */
export function recordsQuery({ table = "", route, car, tyres }: Partial<RankingKey>): Query {
  return { records: table, route, car, tyres: tyres ? "" : undefined };
}

export function readRecordsQuery(search: string): RankingKey {
  const query = new URLSearchParams(search);
  return {
    table: query.get("records") ?? "",
    route: query.get("route") || "main",
    car: query.get("car") || undefined,
    tyres: query.has("tyres"),
  };
}

function ask<T>(path: string, query: Record<string, string>): Promise<T> {
  const init = { ...asThisDevice(), ...longTimeout() };
  return requestJson(`${path}?${new URLSearchParams(query)}`, undefined, init);
}

/** Of the server's own tables, unless one is named. */
export function fetchRouteRecords(tyres: boolean, table?: string): Promise<RouteRecords> {
  return ask("api/records", { tyres: `${tyres}`, ...(table && { table }) });
}

export function fetchRanking({ table, route, car, tyres }: RankingKey, top: number) {
  const query = { route, tyres: `${tyres}`, top: `${top}`, ...(car && { car }) };
  return ask<Ranking>(`api/records/${encodeURIComponent(table)}/ranking`, query);
}
