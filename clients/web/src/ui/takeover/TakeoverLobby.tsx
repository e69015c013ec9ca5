import { hasKeyboard } from "../../input/keyboard";
import { tabOf } from "../../modes";
import type { RoomInfo, TakeoverInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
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
      <section class="card way-in" aria-label="The room">
        <Invite session={session} />
        <NoScreenWarning session={session} />
      </section>
      {seat && (
        <section class="card own-choices" aria-label="Your choices">
          <div class="help-choice">
            <HelpToggle session={session} seat={seat.seat} />
          </div>
          <TouchLayoutPicker />
        </section>
      )}
      <section class="card chosen-race" aria-label="The next race">
        <div class={watching ? "next-table large" : "next-table"}>
          <TablePicture table={options.table} route={options.route} large={watching} />
          <div>
            <h2>Take it from {clockTime(takeover.time, 1)}</h2>
            <p>
              {tabOf(options).title} on <bdi>{table?.title}</bdi>
            </p>
            <p class="note">
              It sets no record. <OriginalLink takeover={takeover} />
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
          <StartButtons session={session} room={room} startLabel="Take over" />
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
    <section class="card drivers" aria-label="People">
      <div class="row small-buttons">
        <h2>Who drives</h2>
        <p class="secondary-text">
          {room.queue.length > 0
            ? `${room.queue.length} will sit it out.`
            : cars.some(({ seat }) => !seat) && "Each friend who joins takes a bot's car."}
        </p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="names" ref={list} tabIndex={0}>
        <section class="driver-list" aria-label="Drivers">
          <ul class="seats">
            {cars.map(({ name, color, row, seat, member }) => (
              <li key={row} class={!seat ? "bot" : session.isOwn(seat.person) ? "mine" : ""}>
                <CarBadge color={color} row={row} />
                <bdi class="seat-name">{seat?.name ?? name}</bdi>
                {!seat && <small>Bot</small>}
                {seat && seat.name !== name && (
                  <small class="takes-from">
                    for <bdi>{name}</bdi>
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
