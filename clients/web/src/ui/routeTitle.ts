import { t } from "@lingui/core/macro";
import type { TableSummary } from "../net/protocol";
import { routeName, tableTitle } from "../serverText/names";

/** A table's main route goes by the table's title alone. The titles are translated already. */
export function joinTitles(tableTitle: string, route: string, routeTitle = route): string {
  return route === "main" ? tableTitle : t`${tableTitle}: ${routeTitle}`;
}

export function routeTitle(table: TableSummary, route: string): string {
  const title = table.routes.find(({ name }) => name === route)?.title ?? route;
  return joinTitles(tableTitle(table), route, routeName(table.name, title));
}
