import { signal } from "@preact/signals";

/** Later than this, a message is taken to have waited for a lost packet to be sent again. */
const OVERDUE_MS = 30;
const WINDOW_MS = 20_000;
const FEWEST_PACKETS = 60;
const FEWEST_STALLS = 2;

/**
 * Estimates packet loss, which a page cannot see, from how often a socket's messages stall.
 * One lost packet holds back all that follow it, so each stall counts as one.
 */
export class LossMonitor {
  /** The share of packets lost over the last 20 s. Null until enough have come. */
  readonly loss = signal<number | null>(null);
  private samples: { atMs: number; packets: number; stalled: boolean }[] = [];
  private dueAtMs = Infinity;
  private overdueChecks = 0;

  /** The next message should come by then. */
  expect(dueAtMs: number): void {
    this.dueAtMs = dueAtMs;
    this.overdueChecks = 0;
  }

  /** Call from a fast timer. */
  check(nowMs: number): void {
    if (nowMs > this.dueAtMs + OVERDUE_MS) this.overdueChecks++;
  }

  /** The awaited message has come, and it took that many packets to bring it. */
  noteArrival(nowMs: number, packets: number): void {
    // A page that was busy may run one check before it reads the messages that came meanwhile.
    this.samples.push({ atMs: nowMs, packets, stalled: this.overdueChecks >= 2 });
  }

  /** Brings `loss` up to date. Returns it, or 0 while there are too few stalls to go by. */
  review(nowMs: number): number {
    this.samples = this.samples.filter(({ atMs }) => atMs > nowMs - WINDOW_MS);
    const stalls = this.samples.filter(({ stalled }) => stalled).length;
    const packets = this.samples.reduce((sum, each) => sum + each.packets, 0);
    this.loss.value = packets >= FEWEST_PACKETS ? stalls / packets : null;
    return stalls >= FEWEST_STALLS ? stalls / packets : 0;
  }
}
