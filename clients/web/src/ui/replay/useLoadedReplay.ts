import { useMemo } from "preact/hooks";
import type { Scenery } from "../../draw/table/scenery";
import { fetchReplayData } from "../../net/httpApi";
import type { Screening } from "../../net/protocol";
import { type Requested, useRequest } from "../useQueries";
import { createScenery } from "../useServerData";

/** All that it takes to draw a replay. */
export interface LoadedReplay {
  screening: Screening;
  scenery: Scenery;
}

let loadsBegun = 0;

/** Takes a replay's id, or one that the page holds already. With neither, it loads nothing. */
export function useLoadedReplay(from?: string | Screening): Requested<LoadedReplay | null> {
  // A screening is far too large to be a query's key.
  const key = useMemo(() => ++loadsBegun, [from]);
  return useRequest(["replay", key], async ({ signal }) => {
    if (!from) return null;
    const screening = typeof from === "string" ? await fetchReplayData(from, signal) : from;
    const moving = Boolean(screening.race.setup.moving);
    return { screening, scenery: await createScenery(screening.table, moving) };
  });
}
