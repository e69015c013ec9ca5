import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { hasKeyboard } from "../../input/keyboard";
import { tabOf } from "../../modes";
import type { RoomInfo, TakeoverInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { personName, tableTitle } from "../../serverText/names";
import { clockTime } from "../format";
import { AddPlayerDialog } from "../lobby/AddPlayerDialog";
import { ReadyMark } from "../lobby/DriverList";
import { Invite } from "../lobby/Invite";
import { SeatDialog } from "../lobby/SeatDialog";
import { useTextThatFits } from "../lobby/useTextThatFits";
import { address } from "../pageAddress";
import { NoScreenWarning } from "../room/NoScreenWarning";
import { RoomButtons } from "../room/RoomButtons";
import { StartButtons, StartStatus } from "../room/StartButtons";
import { HelpToggle } from "../settings/HelpToggle";
import { TouchLayoutPicker } from "../settings/TouchLayoutPicker";
import { useTables } from "../uploadedTables";
import { CarBadge } from "../widgets/CarBadge";
import { TablePicture } from "../widgets/TablePicture";
import { OriginalLink } from "./ThenAndNow";

interface Props {
  session: RoomSession;
  room: RoomInfo;
  takeover: TakeoverInfo;
}

/** The lobby of a room that goes on from a replay. The race is given, so it has no options. */
export function TakeoverLobby({ session, room, takeover }: Props) {
  const { options } = room;
  const table = useTables(options.table).find(({ name }) => name === options.table);
  const [seat] = session.mySeats.value;
  const { watching } = address.value;
  return (
    <main class={watching ? "screen lobby taking-over tv" : "screen lobby taking-over"}>
      <section class="card way-in" aria-label={t`The room`}>
        <Invite session={session} />
        <NoScreenWarning session={session} />
      </section>
      {seat && (
        <section class="card own-choices" aria-label={t`Your choices`}>
          <div class="help-choice">
            <HelpToggle session={session} seat={seat.seat} />
          </div>
          <TouchLayoutPicker />
        </section>
      )}
      <section class="card chosen-race" aria-label={t`The next race`}>
        <div class={watching ? "next-table large" : "next-table"}>
          <TablePicture table={options.table} route={options.route} large={watching} />
          <div>
            <h2>
              {t({
                message: `Take it from ${{ time: clockTime(takeover.time, 1) }}`,
                comment: "A heading: drive on from this time in a replay",
              })}
            </h2>
            <p>
              {tabOf(options).title} · <bdi>{table && tableTitle(table)}</bdi>
            </p>
            <p class="note">
              {t({ message: "It sets no record.", comment: "It is the race" })}{" "}
              <OriginalLink takeover={takeover} />
            </p>
          </div>
        </div>
      </section>
      <Cars session={session} room={room} takeover={takeover} />
      <footer class="card row">
        <RoomButtons session={session} room={room} />
        <StartStatus session={session} room={room} />
        <div class="row next-step">
          {hasKeyboard.value && seat && <AddPlayerDialog session={session} room={room} />}
          <StartButtons
            session={session}
            room={room}
            startLabel={t({
              message: "Take over",
              comment: "A button: start driving the cars of a replay",
            })}
          />
        </div>
      </footer>
    </main>
  );
}

/** Who takes which car, with the people first. */
function Cars({ session, room, takeover }: Props) {
  const list = useTextThatFits<HTMLDivElement>([room.seats]);
  const cars = takeover.cars
    .map((car, row) => {
      const seat = room.seats.find((each) => each.seat === takeover.seats[row]);
      return { ...car, row, seat, member: room.members.find(({ id }) => id === seat?.member) };
    })
    .sort((a, b) => Number(!a.seat) - Number(!b.seat));
  return (
    <section class="card drivers" aria-label={t`People`}>
      <div class="row small-buttons">
        <h2>{t`Who drives`}</h2>
        <p class="secondary-text">
          {room.queue.length > 0
            ? plural(
                { count: room.queue.length },
                { one: "# will sit it out.", other: "# will sit it out." },
              )
            : cars.some(({ seat }) => !seat) && t`Each friend who joins takes a bot's car.`}
        </p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="names" ref={list} tabIndex={0}>
        <section class="driver-list" aria-label={t`Drivers`}>
          <ul class="seats">
            {cars.map(({ name, color, row, seat, member }) => (
              <li key={row} class={!seat ? "bot" : session.isOwn(seat.person) ? "mine" : ""}>
                <CarBadge color={color} row={row} />
                <bdi class="seat-name">{personName(seat?.name ?? name)}</bdi>
                {!seat && (
                  <small>
                    {t({
                      message: "Bot",
                      comment: "A small badge on a car that the computer drives",
                    })}
                  </small>
                )}
                {seat && seat.name !== name && (
                  <small class="takes-from">
                    <Trans comment="After a driver's name: in place of whom they drive">
                      for <bdi>{{ name: personName(name) }}</bdi>
                    </Trans>
                  </small>
                )}
                {member?.ready && <ReadyMark />}
                {seat && member && (
                  <SeatDialog session={session} room={room} seat={seat} member={member} />
                )}
              </li>
            ))}
          </ul>
        </section>
      </div>
    </section>
  );
}
