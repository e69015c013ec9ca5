import { CarDialog } from "../lobby/CarDialog";
import type { SoloView } from "../solo/SoloRoom";
import { useCarsOn } from "../uploadedTables";

/** Chooses the car for the next start. */
export function CupCarDialog({ session, room }: Pick<SoloView, "session" | "room">) {
  const [seat, cars] = [room.seats[0], useCarsOn(room.options.table)];
  return seat ? <CarDialog session={session} room={room} seat={seat} cars={cars} /> : null;
}
