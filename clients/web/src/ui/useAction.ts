import { useState } from "preact/hooks";
import { errorMessage } from "../net/httpApi";
import { useOneAtATime } from "./doubleClicks";

/** Runs requests that change something, one at a time, and keeps the last one's error. */
export function useAction(onDone?: () => void) {
  const [error, setError] = useState("");
  const oneAtATime = useOneAtATime();
  const run = (request: () => Promise<unknown>) =>
    oneAtATime(async () => {
      try {
        await request();
        setError("");
        onDone?.();
      } catch (failure) {
        setError(errorMessage(failure));
      }
    });
  return { run, error };
}
