import { deviceLabels } from "../../input/devices";
import type { MemberInfo, RoomInfo, SeatInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { useCarsOn } from "../uploadedTables";
import { CarPicture } from "../widgets/CarPicture";
import { SeatDialog } from "./SeatDialog";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Who will be in the next race: the people, and then the bots. */
export function DriverList({ session, room }: Props) {
  const many = room.seats.length + room.bots.length > 2;
  return (
    <ul class={many ? "seats many" : "seats"} aria-label="Drivers">
      {room.seats.map((seat) => (
        <SeatRow key={`${seat.seat} ${seat.member}`} session={session} room={room} seat={seat} />
      ))}
      {room.bots.map(({ name, art, color }) => (
        <li key={name} class="bot">
          <CarPicture art={art} color={color} />
          <bdi>{name}</bdi>
          <span class="badge">Bot</span>
        </li>
      ))}
    </ul>
  );
}

function SeatRow({ session, room, seat }: Props & { seat: SeatInfo }) {
  const art = useCarsOn(room.options.table).find(({ id }) => id === seat.car)?.art ?? "";
  const member = room.members.find(({ id }) => id === seat.member) as MemberInfo;
  const mySeats = session.me.value?.seats ?? [];
  const keys = mySeats.length > 1 && deviceLabels(mySeats.length)[mySeats.indexOf(seat.seat)];
  const notes = [
    member.id === room.host && member.seats[0] === seat.seat && "Host",
    (!member.connected || member.idle) && "Away",
    keys,
  ].filter(Boolean);
  return (
    <li class={mySeats.includes(seat.seat) ? "mine" : ""}>
      <CarPicture art={art} color={seat.color} />
      <span class="seat-name">
        <bdi>{seat.name}</bdi>
        {notes.length > 0 && <small>{notes.join(" · ")}</small>}
      </span>
      {member.ready && <ReadyMark />}
      <SeatDialog session={session} room={room} seat={seat} member={member} />
    </li>
  );
}

export function ReadyMark() {
  return (
    <span class="badge ready" role="img" aria-label="Ready">
      ✓
    </span>
  );
}
