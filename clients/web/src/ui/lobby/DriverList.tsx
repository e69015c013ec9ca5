import { plural, t } from "@lingui/core/macro";
import { deviceLabels } from "../../input/devices";
import {
  type MemberInfo,
  MOST_ON_A_SCREEN,
  type RacerInfo,
  type RoomInfo,
  type SeatInfo,
  TEAMS,
} from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { personName, teamTitle } from "../../serverText/names";
import { ordinal } from "../format";
import { whyPeopleQueue } from "../room/queueWording";
import { CarBadge } from "../widgets/CarBadge";
import { TeamBadge } from "../widgets/TeamBadge";
import { SeatDialog } from "./SeatDialog";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

type Driver = SeatInfo | RacerInfo;

/** Who is in the next race, by team and by their points in a cup, and then who waits their turn. */
export function DriverList({ session, room }: Props) {
  const { seats, bots, queue, options } = room;
  const waiting = queue.flatMap((number) => seats.find(({ seat }) => seat === number) ?? []);
  const racing = [...seats.filter((seat) => !waiting.includes(seat)), ...bots].sort(
    (a, b) => cupRowOf(room, a).place - cupRowOf(room, b).place,
  );
  const list = (drivers: Driver[]) => (
    <ul class="seats">
      {drivers.map((driver) =>
        "member" in driver ? (
          <SeatRow key={driver.person} session={session} room={room} seat={driver} />
        ) : (
          <li key={driver.name} class="bot">
            <CarBadge color={driver.color} />
            <bdi class="seat-name">{driver.name}</bdi>
            <small>{t({ message: "Bot", comment: "A computer driver; a small label" })}</small>
            <Points room={room} driver={driver} />
          </li>
        ),
      )}
    </ul>
  );
  const many = seats.length + bots.length > MOST_ON_A_SCREEN;
  const classes = ["driver-list", many && "many", room.cup?.done && "with-points"];
  return (
    <section class={classes.filter(Boolean).join(" ")} aria-label={t`Drivers`}>
      {options.teams ? (
        <div class="teams">
          {TEAMS.slice(0, options.teams).map(({ name, color }, team) => {
            const points = room.cup?.teams.find((each) => each.team === team)?.points;
            return (
              <section key={name} aria-label={t`Team ${{ team: teamTitle(team) }}`}>
                <h3 style={{ borderColor: color }}>
                  <TeamBadge team={team} named />
                  {points !== undefined && (
                    <span>{plural(points, { one: "# point", other: "# points" })}</span>
                  )}
                </h3>
                {list(racing.filter((driver) => driver.team === team))}
              </section>
            );
          })}
        </div>
      ) : (
        list(racing)
      )}
      {waiting.length > 0 && (
        <section class="queue" aria-label={t`The queue`}>
          <h3>
            {t`Waiting their turn`} <small>{whyPeopleQueue(room)}</small>
          </h3>
          {list(waiting)}
        </section>
      )}
    </section>
  );
}

/** Someone with no row in the cup comes after all who have one. */
function cupRowOf({ cup }: RoomInfo, driver: Driver): { place: number; points?: number } {
  const rows = cup?.standings ?? [];
  const place = rows.findIndex(
    ({ person, name }) => person === driver.person && (person !== null || name === driver.name),
  );
  return { place: place < 0 ? rows.length : place, points: rows[place]?.points };
}

function Points({ room, driver }: { room: RoomInfo; driver: Driver }) {
  if (!room.cup?.done) return null;
  return <b class="points">{cupRowOf(room, driver).points ?? 0}</b>;
}

function SeatRow({ session, room, seat }: Props & { seat: SeatInfo }) {
  const member = room.members.find(({ id }) => id === seat.member) as MemberInfo;
  const mySeats = session.me.value?.seats ?? [];
  const keys = mySeats.length > 1 && deviceLabels(mySeats.length)[mySeats.indexOf(seat.seat)];
  const place = room.queue.indexOf(seat.seat) + 1;
  const notes = [
    place > 0 && ordinal(place),
    member.id === room.host &&
      member.seats[0] === seat.seat &&
      t({ message: "Host", comment: "Noun: who runs the room; a small label" }),
    (!member.connected || member.idle) &&
      t({ message: "Away", comment: "This person is not at their screen; a small label" }),
  ].filter(Boolean);
  const ready = member.ready && !place;
  const classes = [mySeats.includes(seat.seat) && "mine", ready && "is-ready"];
  return (
    <li class={classes.filter(Boolean).join(" ")}>
      <CarBadge color={seat.color} />
      {place > 0 && <TeamBadge team={seat.team} />}
      <bdi class="seat-name">{personName(seat.name)}</bdi>
      {(notes.length > 0 || keys) && (
        <small>
          {notes.join(" · ")}
          {notes.length > 0 && keys && " · "}
          {keys && <span dir="ltr">{keys}</span>}
        </small>
      )}
      {ready && <ReadyMark />}
      <Points room={room} driver={seat} />
      <SeatDialog session={session} room={room} seat={seat} member={member} />
    </li>
  );
}

export function ReadyMark() {
  return (
    <span
      class="badge ready"
      role="img"
      aria-label={t({
        message: "Ready",
        context: "state",
        comment: "Said of a driver who is ready to race",
      })}
    >
      ✓
    </span>
  );
}
