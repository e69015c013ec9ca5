// Whether a screen may fetch a race's replay without being asked. A replay for the viewer takes a
// little over a kilobyte for each second of each car, and all of a room's spectators ask at once.

import { type RaceInfo, type Results, type RoomInfo, TICKS_PER_SECOND } from "../../net/protocol";

/** About 5 MB before compression: 32 cars for two minutes, or eight for eight. */
const MOST_FOR_A_SCREEN = 4000;
const MOST_FOR_A_ROOM = 100_000;

/** How large a race's replay is, and how many screens saw the race end. */
export interface ReelCost {
  carSeconds: number;
  spectators: number;
}

export function reelCostOf(race: RaceInfo, { tick }: Results, { spectators }: RoomInfo): ReelCost {
  return { carSeconds: (race.racers.length * tick) / TICKS_PER_SECOND, spectators };
}

/** A room's TV is seen by everyone there, so it goes ahead however many others watch. */
export function isCheapToFetch({ carSeconds, spectators }: ReelCost, isRoomsTv = false): boolean {
  if (carSeconds > MOST_FOR_A_SCREEN) return false;
  return isRoomsTv || carSeconds * spectators <= MOST_FOR_A_ROOM;
}
