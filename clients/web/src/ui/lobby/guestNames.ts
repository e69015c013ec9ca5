// Guests are offered the names that they last had at this browser.

import { t } from "@lingui/core/macro";
import { storedSignal } from "../../browserStorage";
import type { SeatInfo } from "../../net/protocol";

const MOST_REMEMBERED = 3;
const guestNames = storedSignal<string[]>("guest-names", []);

export function rememberGuestName(oldName: string, name: string): void {
  const others = guestNames.value.filter((each) => each !== oldName && each !== name);
  guestNames.value = [...others, name].slice(-MOST_REMEMBERED);
}

export function nextGuestName(seats: SeatInfo[]): string {
  const numbered = Array.from({ length: seats.length + 1 }, (_, n) =>
    t({
      message: `Player ${{ number: n + 2 }}`,
      comment: "The name that a new player is given; 20 letters at most",
    }),
  );
  const isFree = (name: string) => seats.every((seat) => seat.name !== name);
  return [...guestNames.value, ...numbered].find(isFree) as string;
}
