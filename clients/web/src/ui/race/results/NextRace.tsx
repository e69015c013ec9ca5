import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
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
  const time = clockTime(room.takeover?.time, 1);
  if (room.takeover)
    return (
      <div class="next-race">
        <p>
          <Trans comment="The next race starts from this time in the replay">
            Next: <b>from {time} again</b>
          </Trans>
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
  const nextRace =
    !cup || !mode.cup
      ? modeTitle
      : cup.done < cup.races
        ? t`Race ${{ number: cup.done + 1 }} of ${{ total: cup.races }}`
        : t`A new cup`;
  return (
    <div class="next-race">
      <p>
        <Trans comment="Before the name of a mode, or such as Race 2 of 4">
          Next: <b>{nextRace}</b>
        </Trans>
        {ballot.length > 0 ? (
          <> · {t`on the table that wins the vote`}</>
        ) : (
          title && (
            <>
              {" "}
              · <bdi>{title}</bdi>
            </>
          )
        )}
      </p>
      {queue.length > 0 && !isTold && (
        <p class="note">
          {session.me.value?.seats.length ? (
            <QueueNote session={session} room={room} />
          ) : (
            plural(
              { count: queue.length },
              { one: "# will sit it out.", other: "# will sit it out." },
            )
          )}
        </p>
      )}
    </div>
  );
}
