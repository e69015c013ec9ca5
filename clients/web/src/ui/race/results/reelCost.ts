// Whether a screen may fetch a race's replay without being asked. A replay for the viewer takes a
// little over a kilobyte for each second of each car, and all of a room's spectators ask at once.

/** About 5 MB before compression: 32 cars for two minutes, or eight for eight. */
const MOST_FOR_A_SCREEN = 4000;
const MOST_FOR_A_ROOM = 100_000;

interface Audience {
  carSeconds: number;
  spectators: number;
  /** A room's TV is seen by everyone there, so it goes ahead however many others watch. */
  isShared: boolean;
}

export function isCheapToFetch({ carSeconds, spectators, isShared }: Audience): boolean {
  if (carSeconds > MOST_FOR_A_SCREEN) return false;
  return isShared || carSeconds * spectators <= MOST_FOR_A_ROOM;
}
