// How a photo finish is slowed down, alike in a live race, a replay, a reel and a clip.

import { type Moment, TICKS_PER_SECOND } from "../net/protocol";

export const SLOW_MOTION = {
  speed: 0.25,
  /** Before the winner crosses the line. */
  beforeTicks: 0.5 * TICKS_PER_SECOND,
  /** After the second car does. A live race stops on the line instead. */
  afterTicks: 0.15 * TICKS_PER_SECOND,
};

export function photoFinishIn(moments: Moment[]): Moment | undefined {
  return moments.find(({ kind }) => kind === "photo_finish");
}
