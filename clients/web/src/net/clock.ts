import { clamp } from "../maths";
import { TICKS_PER_SECOND } from "./protocol";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const MARGIN_MS = 10;
const SAMPLES = 12;
const MOST_WARP = 0.04;
const JUMP_TICKS = 12;

/**
 * The tick at which something sent now will reach the race.
 *
 * A pong names the tick at which its ping arrived, so this is measured outright: there is no
 * need to suppose that the way out takes as long as the way back.
 */
export class Clock {
  private offsets: number[] = [];
  private offset: number | undefined;
  private readAtMs = 0;

  learn(sentAtMs: number, arrivedAtTick: number): void {
    this.offsets = [...this.offsets, arrivedAtTick - sentAtMs * TICKS_PER_MS].slice(-SAMPLES);
  }

  /** Undefined until the first pong. */
  tickAt(nowMs: number): number | undefined {
    const sorted = this.offsets.toSorted((a, b) => a - b);
    const slow = sorted[Math.floor(sorted.length * 0.7)];
    if (slow === undefined) return undefined;
    const gap = slow - (this.offset ?? -Infinity);
    const most = Math.max(nowMs - this.readAtMs, 0) * TICKS_PER_MS * MOST_WARP;
    this.offset =
      Math.abs(gap) > JUMP_TICKS ? slow : (this.offset ?? slow) + clamp(gap, -most, most);
    this.readAtMs = Math.max(nowMs, this.readAtMs);
    return (nowMs + MARGIN_MS) * TICKS_PER_MS + this.offset;
  }
}
