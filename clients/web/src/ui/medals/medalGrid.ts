// This person's medals, and which route to offer them next.

import { asThisDevice, longTimeout, requestJson, type TableRoute } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { MedalGrid, RouteMedal } from "../../net/protocol";
import { type Requested, useRequest } from "../useQueries";

const WORST_FIRST = [null, "bronze", "silver"] as const;

function fetchMedalGrid(wait: boolean): Promise<MedalGrid> {
  return requestJson(`api/medals?wait=${wait}`, undefined, { ...asThisDevice(), ...longTimeout() });
}

/** What the server knows at once, and then, if bots had to race for the rest, all of it. */
export function useMedalGrid(): Requested<MedalGrid> {
  const key = ["medals", deviceId.value];
  const first = useRequest(key, () => fetchMedalGrid(false));
  const isPartial = first.value?.complete === false;
  const whole = useRequest([...key, isPartial], async () => isPartial && fetchMedalGrid(true));
  return {
    value: whole.value || first.value,
    error: first.error ?? whole.error,
    refresh() {
      first.refresh();
      whole.refresh();
    },
  };
}

/** Of the routes with the least medal, the easiest, or the first `after` another. None if all are gold. */
export function nextToDrive(routes: RouteMedal[], after?: TableRoute): RouteMedal | undefined {
  const at = routes.findIndex(
    ({ table, route }) => table === after?.table && route === after.route,
  );
  const others = [...routes.slice(at + 1), ...routes.slice(0, Math.max(at, 0))];
  return WORST_FIRST.flatMap((worst) => others.filter(({ medal }) => medal === worst))[0];
}
