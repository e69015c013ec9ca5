import { useState } from "preact/hooks";
import { errorMessage } from "../net/httpApi";
import { useOneAtATime } from "./doubleClicks";

/** Runs requests that change something, one at a time, and keeps the last one's error. */
export function useAction(onDone?: () => void) {
  const [failure, setFailure] = useState<unknown>(null);
  const oneAtATime = useOneAtATime();
  const run = (request: () => Promise<unknown>) =>
    oneAtATime(async () => {
      try {
        await request();
        setFailure(null);
        onDone?.();
      } catch (error) {
        setFailure(error);
      }
    });
  return { run, error: failure === null ? "" : errorMessage(failure) };
}
