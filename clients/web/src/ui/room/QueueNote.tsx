import { t } from "@lingui/core/macro";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { placeInQueue, whyPeopleQueue } from "./queueWording";

/** This page's seats that the next race has no place for. */
export function ownQueuedSeats(session: RoomSession, room: RoomInfo): number[] {
  return room.queue.filter((seat) => session.me.value?.seats.includes(seat));
}

/** Tells the people at this screen when they will race next and, if they must wait, why. */
export function QueueNote({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const [seat] = ownQueuedSeats(session, room);
  if (seat === undefined) return <>{t`You are in the next race.`}</>;
  const alone = session.me.value?.seats.length === 1;
  const name = room.seats.find((each) => each.seat === seat)?.name;
  return (
    <>
      {placeInQueue(room, seat, alone ? undefined : name)} {whyPeopleQueue(room)}
    </>
  );
}
