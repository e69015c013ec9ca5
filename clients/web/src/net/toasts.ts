// What to tell a person, for a moment, of something that has just happened in their room.

import { t } from "@lingui/core/macro";
import { clockTime } from "../ui/format";
import type { Notice, RoomInfo, SeatInfo, Welcome } from "./protocol";

export interface Toast {
  /** Worded when it is shown, as the language may change. */
  text(): string;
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
  if (notice.type === "stopped" && notice.member !== me.member) {
    const name = nameOf(notice.member, room);
    return { text: () => (name ? t`${name} stopped the race.` : t`The host stopped the race.`) };
  }
  if (notice.type === "welcome" && me.seats.length && !notice.seats.length)
    return { text: () => t`The host has freed your seat.` };
  if (notice.type === "room" && notice.host !== room.host) {
    const name = nameOf(notice.host, notice);
    if (name && notice.host === me.member) return { text: () => t`You run the room now.` };
    if (name) return { text: () => t`${name} runs the room now.` };
  }
  if (notice.type === "room" && notice.phase === "racing") {
    const isNew = ({ member }: SeatInfo) => !room.seats.some((seat) => seat.member === member);
    const newcomer = notice.seats.find((seat) => isNew(seat) && seat.member !== me.member);
    if (newcomer)
      return { text: () => t`${{ name: newcomer.name }} is waiting for the next race.` };
  }
  if (notice.type === "room" && notice.phase === "lobby" && room.phase === "lobby")
    if (room.ballot.length && !notice.ballot.length) {
      const name = nameOf(notice.host, notice);
      return {
        text: () => (name ? t`${name} has ended the vote.` : t`The host has ended the vote.`),
      };
    }
  if (notice.type === "race" && notice.drawn_by_lot && notice.tick === 0)
    return { text: () => t`The vote was tied, so this table was drawn by lot.` };
  if (notice.type === "lap_saved" && !room.solo) {
    const mine = notice.records.find(({ racer }) => myRows.includes(racer));
    if (mine && !mine.public)
      return { text: () => t`${{ lapTime: clockTime(mine.time) }} is your best lap yet.` };
    if (mine)
      return {
        text: () =>
          t`${{ lapTime: clockTime(mine.time) }} is number ${{ rank: mine.rank }} on the board.`,
      };
  }
  return undefined;
}
