import { Trans } from "@lingui/react/macro";
import { MAX_LOCAL_PLAYERS } from "../../input/devices";
import { MAX_SEATS, type RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { singleClick } from "../doubleClicks";
import { address } from "../pageAddress";

/** For each of this device's people who has lost their seat, a button back to it and their points. */
export function BackToSeats({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const { people = [], seats = [] } = session.me.value ?? {};
  const unseated = people.filter(({ seat }) => seat === null);
  if (!unseated.length || address.value.watching || room.tournament) return null;
  return (
    <div class="row back-to-seats">
      {unseated.map(({ person, name }) => (
        <button
          key={person}
          type="button"
          class={seats.length ? undefined : "primary"}
          disabled={room.seats.length >= MAX_SEATS || seats.length >= MAX_LOCAL_PLAYERS}
          onClick={singleClick(() => session.send({ type: "add_seat", name, person }))}
        >
          <Trans comment="A button that gives this person their seat back">
            Seat <bdi>{name}</bdi> again
          </Trans>
        </button>
      ))}
    </div>
  );
}
