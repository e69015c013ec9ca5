import { useEffect, useState } from "preact/hooks";
import { deviceId } from "../../net/identity";
import { fetchDaily } from "../generatedTables";
import { useRequest } from "../useQueries";

const LOOK_EVERY_MS = 5000;

/** Today's table, which is asked for again at midnight, and after a failure. */
export function useDaily() {
  // The server's count is used, since this device's clock may be wrong.
  const { value, error, refresh } = useRequest(["daily", deviceId.value], async () => {
    const daily = await fetchDaily();
    return { daily, endsAtMs: Date.now() + daily.seconds_left * 1000 };
  });
  const minutesNow = () => (value ? Math.ceil((value.endsAtMs - Date.now()) / 60_000) : 0);
  const [, setMinutes] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => {
      setMinutes(minutesNow());
      if (error || (value && minutesNow() <= 0)) refresh();
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [value, error]);
  return { daily: value?.daily, minutesLeft: Math.max(minutesNow(), 1), error };
}
