import { isTooCrowdedForCatchUp, tabOf } from "../../../modes";
import type { RoomInfo } from "../../../net/protocol";
import type { RoomSession } from "../../../net/roomSession";
import { clockTime } from "../../format";
import { ownQueuedSeats, QueueNote } from "../../room/QueueNote";
import { routeTitle } from "../../routeTitle";
import { OriginalLink } from "../../takeover/ThenAndNow";
import { useTables } from "../../uploadedTables";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** What pressing Ready leads to: which race, on which table, and whether this device is in it. */
export function NextRace({ session, room }: Props) {
  const { options, cup, ballot, queue } = room;
  const table = useTables(options.table).find(({ name }) => name === options.table);
  if (room.tournament) return null;
  if (room.takeover)
    return (
      <div class="next-race">
        <p>
          Next: <b>from {clockTime(room.takeover.time, 1)} again</b>
        </p>
        <p class="note">
          <OriginalLink takeover={room.takeover} />
        </p>
      </div>
    );
  const title = table && routeTitle(table, options.route);
  const catch_up = options.catch_up && !isTooCrowdedForCatchUp(room);
  const { mode, title: modeTitle } = tabOf({ ...options, catch_up });
  // Until the countdown takes its place, the status below tells a queued person of their place.
  const isTold = ownQueuedSeats(session, room).length > 0 && room.starts_in === null;
  const what =
    !cup || !mode.cup
      ? modeTitle
      : cup.done < cup.races
        ? `Race ${cup.done + 1} of ${cup.races}`
        : "A new cup";
  return (
    <div class="next-race">
      <p>
        Next: <b>{what}</b>
        {ballot.length > 0 ? ", on the table that wins the vote" : title && " on "}
        {ballot.length === 0 && <bdi>{title}</bdi>}
      </p>
      {queue.length > 0 && !isTold && (
        <p class="note">
          {session.me.value?.seats.length ? (
            <QueueNote session={session} room={room} />
          ) : (
            `${queue.length} will sit it out.`
          )}
        </p>
      )}
    </div>
  );
}
