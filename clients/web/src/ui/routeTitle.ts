import type { TableSummary } from "../net/protocol";

/** A table's main route goes by the table's title alone. */
export function joinTitles(tableTitle: string, route: string, routeTitle = route): string {
  return route === "main" ? tableTitle : `${tableTitle}: ${routeTitle}`;
}

export function routeTitle({ title, routes }: TableSummary, route: string): string {
  return joinTitles(title, route, routes.find(({ name }) => name === route)?.title);
}
