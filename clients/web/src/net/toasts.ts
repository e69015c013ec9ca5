// What to tell a person, for a moment, of something that has just happened in their room.

import { clockTime } from "../ui/format";
import type { Notice, RoomInfo, SeatInfo, Welcome } from "./protocol";

/** A sentence, which may follow someone's name. */
export interface Toast {
  name?: string;
  text: string;
}

/** What the page knew before the notice came. */
interface Known {
  me: Welcome | null;
  room: RoomInfo | null;
  myRows: number[];
}

export function toastFor(notice: Notice, { me, room, myRows }: Known): Toast | undefined {
  const nameOf = (member: number | null, { members }: RoomInfo) =>
    members.find(({ id, seats }) => id === member && seats.length)?.name;
  if (!room || !me) return undefined;
  if (notice.type === "stopped" && notice.member !== me.member)
    return { name: nameOf(notice.member, room) ?? "The host", text: "stopped the race." };
  if (notice.type === "welcome" && me.seats.length && !notice.seats.length)
    return { text: "The host has freed your seat." };
  if (notice.type === "room" && notice.host !== room.host) {
    const name = nameOf(notice.host, notice);
    if (name && notice.host === me.member) return { text: "You run the room now." };
    if (name) return { name, text: "runs the room now." };
  }
  if (notice.type === "room" && notice.phase === "racing") {
    const isNew = ({ member }: SeatInfo) => !room.seats.some((seat) => seat.member === member);
    const newcomer = notice.seats.find((seat) => isNew(seat) && seat.member !== me.member);
    if (newcomer) return { name: newcomer.name, text: "is waiting for the next race." };
  }
  if (notice.type === "room" && notice.phase === "lobby" && room.phase === "lobby")
    if (room.ballot.length && !notice.ballot.length)
      return { name: nameOf(notice.host, notice) ?? "The host", text: "has ended the vote." };
  if (notice.type === "race" && notice.drawn_by_lot && notice.tick === 0)
    return { text: "The vote was tied, so this table was drawn by lot." };
  if (notice.type === "lap_saved" && !room.solo) {
    const mine = notice.records.find(({ racer }) => myRows.includes(racer));
    if (mine && !mine.public) return { text: `${clockTime(mine.time)} is your best lap yet.` };
    if (mine) return { text: `${clockTime(mine.time)} is number ${mine.rank} on the board.` };
  }
  return undefined;
}
