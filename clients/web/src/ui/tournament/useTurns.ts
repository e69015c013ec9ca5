import { useEffect, useState } from "preact/hooks";

/** Counts round from 0 to `count` - 1, for a screen that nobody is there to scroll or press. */
export function useTurns(count: number, everyMs: number): number {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    setTurns(0);
    const timer = count > 1 ? setInterval(() => setTurns((n) => n + 1), everyMs) : undefined;
    return () => clearInterval(timer);
  }, [count, everyMs]);
  return turns % Math.max(count, 1);
}
