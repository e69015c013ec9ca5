import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../net/httpApi";
import type { Day } from "../../net/protocol";
import { fetchDay } from "../generatedTables";

const RETRY_MS = 3000;

/**
 * Those days by date, as they arrive. Each may have to be generated, so they are asked for one at
 * a time: a tap on one of them then waits for one table at most.
 */
export function useDays(dates: string[]): { days: Record<string, Day>; error?: unknown } {
  const [days, setDays] = useState<Record<string, Day>>({});
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    let wanted = true;
    const load = async (date: string): Promise<void> => {
      try {
        const day = await fetchDay(date);
        setDays((known) => ({ ...known, [date]: day }));
        setError(undefined);
      } catch (failure) {
        const code = failure instanceof Refusal ? failure.code : "busy";
        if (code !== "too_fast") setError(failure);
        if (code !== "too_fast" && code !== "busy") return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        if (wanted) await load(date);
      }
    };
    void (async () => {
      for (const date of dates) if (wanted && !days[date]) await load(date);
    })();
    return () => {
      wanted = false;
    };
  }, [dates.join()]);
  return { days, error };
}
