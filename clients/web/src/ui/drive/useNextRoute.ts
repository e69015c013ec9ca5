import type { TableRoute } from "../../net/httpApi";
import { nextToDrive, useMedalGrid } from "../medals/medalGrid";

/** The route to offer after this one, once the medal grid has loaded. */
export function useNextRoute(after: TableRoute): { to: TableRoute; title: string } | null {
  const next = nextToDrive(useMedalGrid().value?.routes ?? [], after);
  if (!next) return null;
  const { table, route, table_title, route_title } = next;
  const title = route === "main" ? table_title : `${table_title}: ${route_title}`;
  return { to: { table, route }, title };
}
