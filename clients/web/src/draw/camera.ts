import { easing, mix, type Point } from "../maths";
import type { Racer } from "../net/wire";

/** What every screen shows at least, in units, along its longer and its shorter side. */
export const SIGHT = { long: 1240, short: 760 };

const LOOK_AHEAD_SECONDS = 0.33;
const SETTLE_SECONDS = 0.3;

/** Follows a car, looking ahead of it. It never rotates. */
export class FollowCamera {
  private centre: Point | undefined;
  private offset: Point = { x: 0, y: 0 };
  private subject = "";

  look(racer: Racer, row: number, seconds: number): Point {
    const subject = `${row}:${racer.placings}`;
    // Only the offset is eased, so the car never outruns the camera and a new one is slid to.
    if (this.centre && subject !== this.subject) {
      this.offset = { x: this.centre.x - racer.x, y: this.centre.y - racer.y };
    }
    const share = easing(seconds, SETTLE_SECONDS);
    this.subject = subject;
    this.offset.x = mix(this.offset.x, racer.vx * LOOK_AHEAD_SECONDS, share);
    this.offset.y = mix(this.offset.y, racer.vy * LOOK_AHEAD_SECONDS, share);
    this.centre = { x: racer.x + this.offset.x, y: racer.y + this.offset.y };
    return this.centre;
  }
}
