import { fetchOwnHistory } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import { fetchCups } from "../cups/cupsApi";
import { useDaily } from "../daily/useDaily";
import { useOwnTables } from "../savedTables/useSavedTables";
import { useRequest } from "../useQueries";

/**
 * This person's history, and whether the server keeps anything of theirs. A streak, a cup or a
 * saved table may be all that it has, if they drive with steering help or it records no races.
 */
export function useProgress() {
  const {
    value: history,
    error,
    refresh,
  } = useRequest(["history", deviceId.value], fetchOwnHistory);
  const { daily } = useDaily();
  const cups = useRequest(["cups", deviceId.value], fetchCups).value;
  const tables = useOwnTables().value;
  const hasAny = Boolean(
    history?.races.length ||
      history?.bests.length ||
      daily?.streak ||
      tables?.length ||
      cups?.some(({ done, trophy }) => done || trophy),
  );
  return { history, hasAny, error, refresh };
}
