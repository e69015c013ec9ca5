import { useEffect } from "preact/hooks";
import { Listeners } from "../../listeners";

/** Keeps the screen awake, as nobody touches a TV. Browsers offer this only over https. */
export function useWakeLock(): void {
  useEffect(() => {
    const listeners = new Listeners();
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const release = () => void lock?.then((held) => held?.release());
    // The browser lets go of the lock whenever the page is hidden.
    const renew = () => {
      release();
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
    };
    listeners.add(document, "visibilitychange", renew);
    renew();
    return () => {
      listeners.removeAll();
      release();
    };
  }, []);
}
