// Which cars a screen is there to show, and what each of its panes follows.

import { sorted } from "../../arrays";
import { SMALL_FIELD } from "../../fieldSize";
import type { RaceInfo, RoomInfo } from "../../net/protocol";

/** A grid row to follow, or else the best fight, the leader or the whole table. */
export type CameraTarget = number | "director" | "leader" | "table";

/** A pane is a whole screen, one car's part of a split screen, or the part that those leave empty. */
export type PaneRole = "whole" | "part" | "spare";

/** What `follow` may be besides a car's name. */
const FOLLOW_WORDS = ["director", "leader", "table", "drivers"];

/** The drivers who look at this screen. */
export interface Viewers {
  rows: number[];
  /** By grid row, what it is driven with, where several people share a keyboard. */
  keys: string[];
  /** By grid row, what its driver at this screen presses to use an item. */
  itemButtons: string[];
  /** Whether the on-screen controls are in use. */
  touch: boolean;
}

/** The grid rows of the people whose phones are only controllers, if this member is to show them. */
export function controllerRows(race: RaceInfo, room: RoomInfo, member: number): number[] {
  if (!room.shows_controllers.includes(member)) return [];
  const controllers = room.members.filter(({ controller }) => controller).map(({ id }) => id);
  return room.seats
    .filter((seat) => controllers.includes(seat.member))
    .map((seat) => race.racers.findIndex(({ person }) => person === seat.person))
    .filter((row) => row >= 0);
}

/** The word or the name that an address's `follow` stands for, in any case, if there is one. */
export function followChoice(follow: string, cars: { name: string }[]): string | undefined {
  const choices = [...FOLLOW_WORDS, ...cars.map(({ name }) => name)];
  const typed = follow.trim().toLowerCase();
  return choices.includes(follow) ? follow : choices.find((each) => each.toLowerCase() === typed);
}

/**
 * One pane for each of the `ownRows`, which are the cars whose drivers look at this screen, unless
 * the view is shared. What a spectator has `typed` to follow comes before those.
 */
export function cameraTargets(race: RaceInfo, ownRows: number[], typed = ""): CameraTarget[] {
  const follow = followChoice(typed, race.racers);
  if (follow === "table" || follow === "leader" || follow === "director") return [follow];
  const named = race.racers.findIndex(({ name }) => name === follow);
  if (named >= 0) return [named];
  const seatOf = (row: number) => race.racers[row]?.seat ?? -1;
  const people = [...race.racers.keys()].filter((row) => seatOf(row) >= 0);
  const rows = follow === "drivers" ? sorted(people, (a, b) => seatOf(a) - seatOf(b)) : ownRows;
  if (follow === "drivers" && rows.length > SMALL_FIELD) return ["director"];
  if (!rows.length || (race.setup.view && rows.length > 1)) return ["director"];
  // What the drivers leave empty shows the rest of the race.
  return rows.length % paneColumns(rows.length) ? [...rows, "director"] : rows;
}

export function paneColumns(panes: number): number {
  return Math.ceil(Math.sqrt(panes));
}
