import { useEffect } from "preact/hooks";
import type { RoomSession } from "../../net/roomSession";
import type { DriveAddress } from "./driveAddress";

/** Asks the room for the ghost and the car that the address names, whenever those change. */
export function useFollowAddress(session: RoomSession, { car, ghost = "medal" }: DriveAddress) {
  const ready = session.online.value && session.trial.value !== null;
  useEffect(() => {
    const [seat] = session.mySeats.peek();
    if (!ready || !seat) return;
    if (ghost !== session.trial.peek()?.ghost) session.send({ type: "chase", ghost });
    if (car && car !== seat.car) {
      session.send({ type: "choose", seat: seat.seat, car });
      session.send({ type: "start" });
    }
  }, [session, ready, car, ghost]);
}
