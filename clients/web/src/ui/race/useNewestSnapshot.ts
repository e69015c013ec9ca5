import { useEffect, useState } from "preact/hooks";
import type { RoomSession } from "../../net/roomSession";
import type { Snapshot } from "../../net/wireFormat";

const REFRESH_MS = 100;

/** For what is shown with no picture of the race, and so need not keep up with it. */
export function useNewestSnapshot(session: RoomSession): Snapshot | undefined {
  const [newest, setNewest] = useState<Snapshot>();
  useEffect(() => {
    const timer = setInterval(() => setNewest(session.frames.newest), REFRESH_MS);
    return () => clearInterval(timer);
  }, [session]);
  return newest;
}
