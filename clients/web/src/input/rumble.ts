// Shakes the pad or phone of a driver whose car is hit, lands or takes off, or who is offered help.

import type { RoomSession } from "../net/roomSession";
import type { RaceEvent, Snapshot } from "../net/wireFormat";
import { rumbleEnabled } from "../settings";
import { guestDeviceIds } from "./devices";

/** At most how strong, from 0 to 1, and for how many milliseconds. */
const RUMBLES: Partial<Record<RaceEvent["kind"], [strength: number, ms: number]>> = {
  bump: [0.6, 70],
  knock: [0.5, 60],
  hit: [0.9, 110],
  land: [0.5, 70],
  fall: [0.7, 300],
  spin: [1, 380],
  out: [1, 380],
  pickup: [0.25, 30],
  item: [0.5, 140],
};

const OFFER_RUMBLE = [1, 600] as const;

/** Until the function that it returns is called. */
export function rumbleOnEvents(session: RoomSession): () => void {
  const listener = ({ events }: Snapshot) => {
    if (!rumbleEnabled.peek()) return;
    for (const { kind, racer } of events) {
      const [rumble, rows] = [RUMBLES[kind], session.rowsBySeat.peek()];
      const player = racer === null ? -1 : rows.indexOf(racer);
      if (rumble && player >= 0) shake(player, guestDeviceIds(rows.length), ...rumble);
    }
  };
  session.snapshotListeners.add(listener);
  // A controller's driver is looking at the TV, and would miss the offer.
  const stopOffers = session.help.offers.subscribe((offers) => {
    const seats = session.mySeats.peek();
    for (const [player, { seat }] of seats.entries())
      if (offers.includes(seat) && rumbleEnabled.peek())
        shake(player, guestDeviceIds(seats.length), ...OFFER_RUMBLE);
  });
  return () => {
    session.snapshotListeners.delete(listener);
    stopOffers();
  };
}

/** The first player has every device that no guest has. */
function shake(player: number, guestIds: string[], strength: number, duration: number): void {
  const owns = (id: string) => guestIds.indexOf(id) === player - 1;
  if (owns("touch")) navigator.vibrate?.(duration * strength);
  for (const pad of navigator.getGamepads?.() ?? []) {
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // not translated: a device's id
    if (pad && owns(`pad ${pad.index}`))
      pad.vibrationActuator?.playEffect?.("dual-rumble", effect).catch(() => null);
  }
}
