import { type Drive, driveSteps } from "../net/wire";

const REPEAT_MS = 240;
// Together these make at most 30 in any second, yet a key is almost never kept waiting.
const BURST = 4;
const PER_SECOND = 26;

/** Decides when one seat's drive is sent: on change, and often enough not to go neutral. */
export class Pacer {
  private sent = "";
  private sentAtMs = -Infinity;
  private allowance = BURST;

  /** True if `drive` is to be sent now. Ask again soon after a no. */
  due(drive: Drive, nowMs: number): boolean {
    const steps = driveSteps(drive).join();
    const sinceMs = nowMs - this.sentAtMs;
    const allowance = Math.min(this.allowance + (sinceMs * PER_SECOND) / 1000, BURST);
    if (allowance < 1 || (steps === this.sent && sinceMs < REPEAT_MS)) return false;
    this.sent = steps;
    this.sentAtMs = nowMs;
    this.allowance = allowance - 1;
    return true;
  }
}
