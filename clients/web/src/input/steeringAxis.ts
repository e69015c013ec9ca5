const CENTRED = 0.3;
const AT_END = 0.95;
const TRUSTED_AFTER_MS = 400;
const DOUBTED_AFTER_MS = 4000;

/**
 * Judges whether the first axis of a pad with an unknown layout is for steering. A stick or wheel
 * comes to rest in the middle, and a pedal or lever at one end.
 */
export class SteeringAxis {
  private steers = false;
  private zone = "";
  private sinceMs = 0;

  /** The axis's value, or 0 if it is not for steering. */
  read(value: number, nowMs: number): number {
    const size = Math.abs(value);
    const zone = size < CENTRED ? "middle" : size > AT_END ? `end:${Math.sign(value)}` : "between";
    if (zone !== this.zone) [this.zone, this.sinceMs] = [zone, nowMs];
    const restedMs = nowMs - this.sinceMs;
    if (zone === "middle" && restedMs > TRUSTED_AFTER_MS) this.steers = true;
    // A browser may report a pedal as centred until it is first pressed, so trust can be lost.
    if (size > AT_END && restedMs > DOUBTED_AFTER_MS) this.steers = false;
    return this.steers ? value : 0;
  }
}
