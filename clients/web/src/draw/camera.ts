// Which part of the table a screen shows. No camera ever rotates.

import { type Box, easing, mix, type Point } from "../maths";
import type { Racer, Snapshot } from "../net/wire";

export interface Camera {
  /** CSS pixels to a unit, on a screen of this size. */
  scale(width: number, height: number): number;
  look(moment: Snapshot, seconds: number): Point;
}

/** What a follow camera shows at least, in units, along the screen's longer and shorter side. */
const SIGHT = { long: 1240, short: 760 };
const LOOK_AHEAD_SECONDS = 0.33;
const SETTLE_SECONDS = 0.3;

export function leaderOf({ racers }: Snapshot): number {
  const order = [...racers.entries()].sort(
    ([, a], [, b]) => Number(a.finished) - Number(b.finished) || a.place - b.place,
  );
  return order[0]?.[0] ?? 0;
}

/** Follows a car, looking ahead of it. */
export function followCamera(choose: (moment: Snapshot) => number): Camera {
  let centre: Point | undefined;
  let offset = { x: 0, y: 0 };
  let followed = "";
  return {
    scale: (w, h) => Math.min(Math.max(w, h) / SIGHT.long, Math.min(w, h) / SIGHT.short),
    look(moment, seconds) {
      const row = choose(moment);
      const { x, y, vx, vy, placings } = moment.racers[row] as Racer;
      // Only the offset is eased, so the car never outruns the camera and a new one is slid to.
      if (centre && followed !== `${row}:${placings}`) {
        offset = { x: centre.x + vx * seconds - x, y: centre.y + vy * seconds - y };
      }
      const share = easing(seconds, SETTLE_SECONDS);
      followed = `${row}:${placings}`;
      offset = {
        x: mix(offset.x, vx * LOOK_AHEAD_SECONDS, share),
        y: mix(offset.y, vy * LOOK_AHEAD_SECONDS, share),
      };
      centre = { x: x + offset.x, y: y + offset.y };
      return centre;
    },
  };
}

/** The race's own view, whole on every screen. */
export function viewCamera(halfWidth: number, halfHeight: number): Camera {
  return {
    scale: (w, h) => Math.min(w / (2 * halfWidth), h / (2 * halfHeight)),
    look: ({ view }) => view ?? { x: 0, y: 0 },
  };
}

export function tableCamera({ left, top, right, bottom }: Box): Camera {
  return {
    scale: (w, h) => 0.96 * Math.min(w / (right - left), h / (bottom - top)),
    look: () => ({ x: (left + right) / 2, y: (top + bottom) / 2 }),
  };
}
