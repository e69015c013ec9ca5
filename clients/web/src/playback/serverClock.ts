import { clamp } from "../maths";
import { TICKS_PER_SECOND } from "../net/protocol";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const MARGIN_MS = 10;
const SAMPLES = 12;
/** A ping that took this much longer than the quick ones waited for a lost packet. */
const STALL_TICKS = 6;
/** The estimate may run this fraction fast or slow to catch up, unless it is `JUMP_TICKS` out. */
const MAX_SLEW = 0.04;
const JUMP_TICKS = 12;

/**
 * Estimates the server's tick at which a message sent now will arrive. A pong names the tick at
 * which its ping arrived, so there is no need to suppose that the way out takes as long as the way
 * back.
 */
export class ServerClock {
  private offsetSamples: number[] = [];
  private offsetTicks: number | undefined;
  private readAtMs = 0;

  addSample(sentAtMs: number, arrivedAtTick: number): void {
    this.offsetSamples = [...this.offsetSamples, arrivedAtTick - sentAtMs * TICKS_PER_MS].slice(
      -SAMPLES,
    );
  }

  /** Undefined until the first pong. */
  arrivalTick(nowMs: number): number | undefined {
    const sorted = [...this.offsetSamples].sort((a, b) => a - b);
    const quickOffset = sorted[Math.floor(sorted.length / 4)] ?? 0;
    const unstalled = sorted.filter((offset) => offset <= quickOffset + STALL_TICKS);
    const slowOffset = unstalled[Math.floor(unstalled.length * 0.7)];
    if (slowOffset === undefined) return undefined;
    const gap = slowOffset - (this.offsetTicks ?? -Infinity);
    const maxStep = Math.max(nowMs - this.readAtMs, 0) * TICKS_PER_MS * MAX_SLEW;
    this.offsetTicks =
      Math.abs(gap) > JUMP_TICKS
        ? slowOffset
        : (this.offsetTicks ?? slowOffset) + clamp(gap, -maxStep, maxStep);
    this.readAtMs = Math.max(nowMs, this.readAtMs);
    return (nowMs + MARGIN_MS) * TICKS_PER_MS + this.offsetTicks;
  }
}
