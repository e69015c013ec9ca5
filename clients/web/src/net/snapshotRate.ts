import { SNAPSHOTS_PER_SECOND } from "./protocol";

/** From this rate up, snapshots carry every event, and come often enough to time the link by. */
export const STREAMING_RATE = 10;

export interface ScreenUse {
  hidden: boolean;
  seated: boolean;
  controller: boolean;
  /** Whether its own car is drawn ahead of the newest snapshot. */
  leading: boolean;
  /** Whether it shows a car that someone drives from a phone. */
  showsControllers: boolean;
}

/** The snapshots a second that a screen needs for what it draws. */
export function snapshotRateFor(use: ScreenUse): number {
  if (use.hidden) return 1;
  if (use.seated && use.controller) return 2;
  // Without lead, a driver waits for the next snapshot before a key has any effect on the screen.
  if (use.showsControllers || (use.seated && !use.leading)) return SNAPSHOTS_PER_SECOND;
  return use.seated ? 30 : 20;
}
