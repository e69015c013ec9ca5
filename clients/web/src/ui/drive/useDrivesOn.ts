import { useEffect, useState } from "preact/hooks";
import type { RoomSession } from "../../net/roomSession";

/** In units a second. */
const DRIVING_SPEED = 40;

/**
 * Whether this person is driving, and so needs to see the road. It is false while one of the
 * trial's dialogs is open, which would be hidden along with whatever it was opened from.
 */
export function useDrivesOn(session: RoomSession): boolean {
  const [drivesOn, setDrivesOn] = useState(false);
  useEffect(() => {
    const check = () => {
      const car = session.frames.newest?.racers[0];
      if (!car) return;
      // A car that has only hit something still has its throttle down.
      const moves = car.drive.throttle > 0 || Math.hypot(car.vx, car.vy) > DRIVING_SPEED;
      // not translated: a selector
      setDrivesOn(moves && !document.querySelector(".trial dialog"));
    };
    session.snapshotListeners.add(check);
    return () => void session.snapshotListeners.delete(check);
  }, [session]);
  return drivesOn && !session.results.value;
}
