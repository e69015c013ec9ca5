import type { TableRoute } from "../../net/httpApi";
import { routeName, tableTitle } from "../../serverText/names";
import { nextToDrive, useMedalGrid } from "../medals/medalGrid";
import { joinTitles } from "../routeTitle";
import { useCarsOn } from "../uploadedTables";
import type { DriveAddress } from "./driveAddress";

/** The route to offer after this one, once the medal grid has loaded. */
export function useNextRoute(
  after: TableRoute,
  ownCar: string,
): { to: DriveAddress; title: string } | null {
  const next = nextToDrive(useMedalGrid().value?.routes ?? [], after);
  const cars = useCarsOn((next ?? after).table);
  if (!next) return null;
  const { table, route, table_title, route_title } = next;
  // A table may have cars of its own, which no other has.
  const car = cars.find(({ id }) => id === ownCar)?.id;
  return {
    to: { table, route, car, ghost: undefined },
    title: joinTitles(
      tableTitle({ name: table, title: table_title }),
      route,
      routeName(table, route_title),
    ),
  };
}
